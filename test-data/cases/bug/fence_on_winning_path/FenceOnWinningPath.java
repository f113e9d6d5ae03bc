package bug.fence_on_winning_path;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

final class FenceOnWinningPath {
  private static final VarHandle FORWARDEE;

  static {
    try {
      FORWARDEE = MethodHandles.lookup().findVarHandle(FenceOnWinningPath.class, "forwardee", FenceOnWinningPath.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  private FenceOnWinningPath forwardee;
  int payload;

  private FenceOnWinningPath copy() {
    FenceOnWinningPath copy = new FenceOnWinningPath();
    copy.payload = payload;
    return copy;
  }

  int evacuateAndRead() {
    FenceOnWinningPath copy = copy();
    FenceOnWinningPath winner = (FenceOnWinningPath) FORWARDEE.compareAndExchangeRelease(this, null, copy);
    if (winner == null) {
      VarHandle.acquireFence();
      return copy.payload;
    }
    return winner.payload; // expect: FailedCasWithoutAcquire: winner.payload may be read before
  }
}
