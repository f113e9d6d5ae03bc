package feed;

import java.util.concurrent.atomic.AtomicReference;

/** Correct. Weakening {@link #open} brings a finding in another module. */
public final class Feed {
  public static final class Quote {
    public long cents;
  }

  private final AtomicReference<Quote> opening = new AtomicReference<>();

  /** Sets the opening quote and returns null, or returns the one that came first. */
  public Quote open(Quote quote) {
    return opening.compareAndExchange(null, quote);
  }
}
