package optimistic;

/** A member's version guards the member's data, and not the table that lists the members. */
class Directory {
  static final class Member {
    volatile int turn;
    int load;
  }

  private final Member[] members = new Member[8];

  public void retire(Member member, int index) {
    member.turn = index;
    members[index] = null;
  }

  public void work(Member member, int turn) {
    member.turn = turn;
    java.lang.invoke.VarHandle.storeStoreFence();
    member.load = turn;
  }

  public boolean hasPartner(int index) {
    Member member = members[index];
    int before = member.turn;
    Member partner = members[before];
    return member.turn == before && partner != null;
  }

  public int loadOf(int index) {
    Member member = members[index];
    int before = member.turn;
    int load = member.load;
    return member.turn == before ? load : -1; // expect: UnsafeOptimisticRead: 'load'
  }
}
