package bug.reload_after_lost_race;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

final class ReloadAfterLostRace {
  private static final VarHandle FORWARDEE;

  static {
    try {
      FORWARDEE = MethodHandles.lookup().findVarHandle(ReloadAfterLostRace.class, "forwardee", ReloadAfterLostRace.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  private ReloadAfterLostRace forwardee;
  int payload;

  private ReloadAfterLostRace copy() {
    ReloadAfterLostRace copy = new ReloadAfterLostRace();
    copy.payload = payload;
    return copy;
  }

  int evacuateAndRead() {
    ReloadAfterLostRace copy = copy();
    while (!FORWARDEE.weakCompareAndSetRelease(this, null, copy)) {
      ReloadAfterLostRace winner = (ReloadAfterLostRace) FORWARDEE.getOpaque(this);
      if (winner != null) {
        return winner.payload; // expect: FailedCasWithoutAcquire: winner.payload may be read before
      }
    }
    return copy.payload;
  }
}
