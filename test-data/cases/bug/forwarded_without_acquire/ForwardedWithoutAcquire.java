package bug.forwarded_without_acquire;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

final class ForwardedWithoutAcquire {
  private static final VarHandle FORWARDEE;

  static {
    try {
      FORWARDEE = MethodHandles.lookup().findVarHandle(ForwardedWithoutAcquire.class, "forwardee", ForwardedWithoutAcquire.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  private ForwardedWithoutAcquire forwardee;
  int payload;

  private ForwardedWithoutAcquire copy() {
    ForwardedWithoutAcquire copy = new ForwardedWithoutAcquire();
    copy.payload = payload;
    return copy;
  }

  boolean evacuate() {
    return FORWARDEE.compareAndSet(this, null, copy());
  }

  int currentPayload() {
    ForwardedWithoutAcquire moved = (ForwardedWithoutAcquire) FORWARDEE.getOpaque(this);
    if (moved == null) {
      return payload;
    }
    return moved.payload; // expect: MissingAcquire: moved.payload may be read before
  }
}
