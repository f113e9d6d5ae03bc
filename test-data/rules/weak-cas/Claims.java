package weakcas;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

public class Claims {
  private final AtomicReference<String> name = new AtomicReference<>();
  private final AtomicBoolean started = new AtomicBoolean();
  private final AtomicBoolean closed = new AtomicBoolean();
  private final AtomicInteger lock = new AtomicInteger();

  public String reloadsWinner(String mine) {
    if (name.weakCompareAndSetVolatile(null, mine)) { return mine; } // expect: WeakCasNotRetried: another thread's win
    return name.get();
  }

  public String retries(String mine) {
    String seen;
    while ((seen = name.get()) == null) {
      if (name.weakCompareAndSetVolatile(null, mine)) { return mine; }
    }
    return seen;
  }

  public void checkedFirst(Runnable once) {
    if (!closed.get() && closed.weakCompareAndSetVolatile(false, true)) { once.run(); } // expect: WeakCasNotRetried: another thread's win
  }

  public void fallsBack(Runnable once) {
    if (started.weakCompareAndSetVolatile(false, true) || started.compareAndSet(false, true)) { once.run(); }
  }

  public void lock() {
    while (!lock.weakCompareAndSetAcquire(0, 1)) { Thread.onSpinWait(); }
  }

  public void unlock() {
    lock.weakCompareAndSetRelease(1, 0); // expect: WeakCasNotRetried: nothing else makes the update
  }
}
