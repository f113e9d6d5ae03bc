package bug.lost_race;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

final class LostRace {
  private static final VarHandle FORWARDEE;

  static {
    try {
      FORWARDEE = MethodHandles.lookup().findVarHandle(LostRace.class, "forwardee", LostRace.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  private LostRace forwardee;
  int payload;

  private LostRace copy() {
    LostRace copy = new LostRace();
    copy.payload = payload;
    return copy;
  }

  int evacuateAndRead() {
    LostRace copy = copy();
    LostRace winner = (LostRace) FORWARDEE.compareAndExchangeRelease(this, null, copy);
    if (winner == null) {
      return copy.payload;
    }
    return winner.payload; // expect: FailedCasWithoutAcquire: winner.payload may be read before
  }
}
