package safepoint;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** One side of a handshake whose other side is in another file. */
final class Mutator {
  static final VarHandle ST;

  static {
    try {
      ST = MethodHandles.lookup().findVarHandle(Mutator.class, "state", int.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  volatile int state;

  void leaveNative(Vm vm) {
    ST.setRelease(this, 1); // expect: MissingStoreLoadFence: other and both go ahead
    if (vm.stopping()) {
      state = 0;
      vm.block();
      state = 1;
    }
  }

  void enterNative() {
    ST.setRelease(this, 0);
  }
}
