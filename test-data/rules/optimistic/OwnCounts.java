package optimistic;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** The drain loop writes the counts itself, and compares the lists only to notice a new member. */
class OwnCounts {
  static final class Member {
    long sent;
  }

  private final AtomicReference<Member[]> members = new AtomicReference<>(new Member[0]);
  private final AtomicInteger work = new AtomicInteger();

  public void join(Member[] old, Member[] grown) {
    if (members.compareAndSet(old, grown)) {
      drain();
    }
  }

  public void drain() {
    if (work.getAndIncrement() != 0) {
      return;
    }
    Member[] first = members.get();
    long least = first[0].sent;
    if (first == members.get()) {
      first[0].sent = least + 1;
    }
    work.set(0);
  }
}
