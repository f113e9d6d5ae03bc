package bug.hidden_double_load;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

final class HiddenDoubleLoad {
  private static final VarHandle FORWARDEE;

  static {
    try {
      FORWARDEE = MethodHandles.lookup().findVarHandle(HiddenDoubleLoad.class, "forwardee", HiddenDoubleLoad.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  private HiddenDoubleLoad forwardee;
  int payload;

  private HiddenDoubleLoad copy() {
    HiddenDoubleLoad copy = new HiddenDoubleLoad();
    copy.payload = payload;
    return copy;
  }

  boolean evacuate() {
    return FORWARDEE.compareAndSet(this, null, copy());
  }

  private boolean isForwarded() {
    return FORWARDEE.get(this) != null;
  }

  private HiddenDoubleLoad forwardee() {
    return (HiddenDoubleLoad) FORWARDEE.get(this);
  }

  int currentPayload() {
    if (isForwarded()) {
      HiddenDoubleLoad moved = forwardee(); // expect: DoubleRelaxedLoad: may see an older value
      VarHandle.acquireFence();
      return moved.payload;
    }
    return payload;
  }
}
