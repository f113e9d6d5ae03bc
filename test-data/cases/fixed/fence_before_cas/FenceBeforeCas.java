package fixed.fence_before_cas;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

final class FenceBeforeCas {
  private static final VarHandle FORWARDEE;

  static {
    try {
      FORWARDEE = MethodHandles.lookup().findVarHandle(FenceBeforeCas.class, "forwardee", FenceBeforeCas.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  private FenceBeforeCas forwardee;
  int payload;

  private FenceBeforeCas copy() {
    FenceBeforeCas copy = new FenceBeforeCas();
    copy.payload = payload;
    return copy;
  }

  int evacuateAndRead() {
    FenceBeforeCas copy = copy();
    FenceBeforeCas winner = (FenceBeforeCas) FORWARDEE.compareAndExchange(this, null, copy);
    if (winner == null) {
      return copy.payload;
    }
    return winner.payload;
  }
}
