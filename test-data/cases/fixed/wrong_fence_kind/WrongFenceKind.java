package fixed.wrong_fence_kind;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

final class WrongFenceKind {
  private static final VarHandle FORWARDEE;

  static {
    try {
      FORWARDEE = MethodHandles.lookup().findVarHandle(WrongFenceKind.class, "forwardee", WrongFenceKind.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  private WrongFenceKind forwardee;
  int payload;

  private WrongFenceKind copy() {
    WrongFenceKind copy = new WrongFenceKind();
    copy.payload = payload;
    return copy;
  }

  int evacuateAndRead() {
    WrongFenceKind copy = copy();
    WrongFenceKind winner = (WrongFenceKind) FORWARDEE.compareAndExchangeRelease(this, null, copy);
    if (winner == null) {
      return copy.payload;
    }
    VarHandle.acquireFence();
    return winner.payload;
  }
}
