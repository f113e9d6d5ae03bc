package benign;

import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;

/** Both sides take the monitor between their store and their load, which is enough. */
public class Listeners {
  private final AtomicReference<String> result = new AtomicReference<>();
  private final Executor executor;
  private int count;

  public Listeners(Executor executor) { this.executor = executor; }

  public void listen(Runnable task) {
    synchronized (this) { count = 1; }
    if (result.get() != null) { executor.execute(task); }
  }

  public void complete(String value, Runnable task) {
    result.set(value);
    synchronized (this) { task.hashCode(); }
    if (count != 0) { executor.execute(task); }
  }
}
