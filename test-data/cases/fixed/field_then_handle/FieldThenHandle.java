package fixed.field_then_handle;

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
    var moved = forwardee;
    if (moved != null) {
      VarHandle.acquireFence();
      return moved.payload;
    }
    return payload;
  }
}
