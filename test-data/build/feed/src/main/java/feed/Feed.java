package feed;

import java.util.concurrent.atomic.AtomicReference;

/** Correct. Weakening {@link #latest} brings a finding in another module. */
public final class Feed {
  private final AtomicReference<String> latest = new AtomicReference<>();

  public void publish(long cents) {
    latest.setRelease("$" + cents);
  }

  public String latest() {
    return latest.getAcquire();
  }
}
