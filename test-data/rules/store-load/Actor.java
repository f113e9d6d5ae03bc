package storeload;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;

/** A mailbox whose runner clears its flag and then looks for more mail. */
public class Actor implements Runnable {
  private final Queue<Runnable> mail = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean scheduled = new AtomicBoolean();
  private final Executor executor;

  public Actor(Executor executor) { this.executor = executor; }

  public void send(Runnable message) {
    mail.offer(message);
    schedule();
  }

  private void schedule() {
    if (scheduled.compareAndSet(false, true)) { executor.execute(this); }
  }

  @Override
  public void run() {
    for (Runnable message; (message = mail.poll()) != null; ) { message.run(); }
    scheduled.lazySet(false); // expect: MissingStoreLoadFence: the wake-up is skipped
    if (!mail.isEmpty()) { schedule(); }
  }
}
