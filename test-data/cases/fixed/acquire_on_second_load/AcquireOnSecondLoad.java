package fixed.acquire_on_second_load;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

final class AcquireOnSecondLoad {
  private static final VarHandle FORWARDEE;

  static {
    try {
      FORWARDEE = MethodHandles.lookup().findVarHandle(AcquireOnSecondLoad.class, "forwardee", AcquireOnSecondLoad.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  private AcquireOnSecondLoad forwardee;
  int payload;

  private AcquireOnSecondLoad copy() {
    AcquireOnSecondLoad copy = new AcquireOnSecondLoad();
    copy.payload = payload;
    return copy;
  }

  boolean evacuate() {
    return FORWARDEE.compareAndSet(this, null, copy());
  }

  int currentPayload() {
    AcquireOnSecondLoad moved = (AcquireOnSecondLoad) FORWARDEE.getAcquire(this);
    return moved == null ? payload : moved.payload;
  }
}
