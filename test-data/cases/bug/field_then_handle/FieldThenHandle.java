package bug.field_then_handle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

final class FieldThenHandle {
  private static final VarHandle FORWARDEE;

  static {
    try {
      FORWARDEE = MethodHandles.lookup().findVarHandle(FieldThenHandle.class, "forwardee", FieldThenHandle.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  private FieldThenHandle forwardee;
  int payload;

  private FieldThenHandle copy() {
    FieldThenHandle copy = new FieldThenHandle();
    copy.payload = payload;
    return copy;
  }

  boolean evacuate() {
    return FORWARDEE.compareAndSet(this, null, copy());
  }

  boolean forwardsTo(FieldThenHandle target) {
    return FORWARDEE.getOpaque(this) == target;
  }

  int currentPayload() {
    if (forwardee != null) {
      var moved = (FieldThenHandle) FORWARDEE.get(this); // expect: DoubleRelaxedLoad: may see an older value
      VarHandle.acquireFence();
      return moved.payload;
    }
    return payload;
  }
}
