package bug.opaque_check_then_use;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

final class OpaqueCheckThenUse {
  private static final VarHandle FORWARDEE;

  static {
    try {
      FORWARDEE = MethodHandles.lookup().findVarHandle(OpaqueCheckThenUse.class, "forwardee", OpaqueCheckThenUse.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  private OpaqueCheckThenUse forwardee;
  int payload;

  private OpaqueCheckThenUse copy() {
    OpaqueCheckThenUse copy = new OpaqueCheckThenUse();
    copy.payload = payload;
    return copy;
  }

  boolean evacuate() {
    return FORWARDEE.compareAndSet(this, null, copy());
  }

  void undoEvacuation() {
    FORWARDEE.setRelease(this, null);
  }

  int currentPayload() {
    if (FORWARDEE.getOpaque(this) != null) {
      OpaqueCheckThenUse moved = (OpaqueCheckThenUse) FORWARDEE.getOpaque(this); // expect: DoubleRelaxedLoad: may undo the test
      VarHandle.acquireFence();
      return moved.payload;
    }
    return payload;
  }
}
