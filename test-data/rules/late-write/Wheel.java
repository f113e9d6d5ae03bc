package latewrite;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The first write of the deadline comes after the add. */
public final class Wheel {
  static final class Timeout {
    long deadline;
    Runnable task;
  }

  private final Queue<Timeout> q = new ConcurrentLinkedQueue<>();

  public void add(Runnable r, long d) {
    Timeout t = new Timeout();
    t.task = r;
    q.add(t);
    t.deadline = d; // expect: WriteAfterPublish: thread may find it unset
  }

  public void tick(long now) {
    Timeout t = q.poll();
    if (t != null && t.deadline <= now) {
      t.task.run();
    }
  }
}
