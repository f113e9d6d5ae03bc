package example;

import java.util.concurrent.atomic.AtomicBoolean;

/** Hands one letter to another thread. It has a bug that no test on x86 is likely to show. */
public final class Mailbox {
  private final AtomicBoolean full = new AtomicBoolean();
  private String letter;

  public void post(String text) {
    letter = text;
    full.setOpaque(true); // should be setRelease
  }

  public String take() {
    while (!full.getAcquire()) {
      Thread.onSpinWait();
    }
    return letter;
  }
}
