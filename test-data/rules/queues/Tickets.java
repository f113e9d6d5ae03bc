package queues;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** A CAS must expect the load that its new value comes from. */
public class Tickets {
  private final AtomicInteger next = new AtomicInteger();
  private final AtomicReference<Link> top = new AtomicReference<>();

  record Link(Link below) {}

  public int lost() {
    while (true) {
      int ticket = next.getOpaque();
      if (next.compareAndSet(next.getOpaque(), ticket + 1)) { // expect: DoubleRelaxedLoad: overwrites an update
        return ticket;
      }
    }
  }

  public boolean pop() {
    Link first = top.getOpaque();
    return first != null && top.compareAndSet(top.get(), first.below()); // expect: DoubleRelaxedLoad: overwrites an update
  }

  public int once() {
    while (true) {
      int ticket = next.getOpaque();
      if (next.compareAndSet(ticket, ticket + 1)) { return ticket; }
    }
  }

  public boolean compared() {
    int ticket = next.getOpaque();
    int again = next.get();
    return again == ticket && next.compareAndSet(again, ticket + 1);
  }

  public boolean fromBoth() {
    int floor = next.getOpaque();
    int now = next.get();
    return next.compareAndSet(now, Math.max(floor, now) + 1);
  }

  public boolean restored() {
    int saved = next.getOpaque();
    return next.compareAndSet(next.get(), saved);
  }
}
