package storeload;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;

/** The loop gives up its flag, and takes it back only if it sees more work. */
public final class DrainLoop implements Runnable {
  private final Queue<Runnable> q = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean running = new AtomicBoolean();
  private final Executor ex;

  public DrainLoop(Executor e) {
    ex = e;
  }

  public void submit(Runnable r) {
    q.offer(r);
    if (running.compareAndSet(false, true)) {
      ex.execute(this);
    }
  }

  public void run() {
    do {
      q.poll();
      running.lazySet(false); // expect: MissingStoreLoadFence: the work is left undone
    } while (!q.isEmpty() && running.compareAndSet(false, true));
  }
}
