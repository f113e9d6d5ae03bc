package example;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Publishes quotes to other threads. */
public final class Feed {
  private static final VarHandle LATEST;

  static {
    try {
      LATEST = MethodHandles.lookup().findVarHandle(Feed.class, "latest", Quote.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  private Quote latest;

  public void publish(long cents) {
    Quote quote = new Quote();
    quote.cents = cents;
    LATEST.setRelease(this, quote);
  }

  /** The bug: a caller may see the quote without its price. Load with getAcquire. */
  Quote latest() {
    return (Quote) LATEST.getOpaque(this);
  }
}
