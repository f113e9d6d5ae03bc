package failedcas;

import java.util.concurrent.atomic.AtomicReference;

/** The witness travels in a record. */
public class WrappedWitness {
  static final class Box {
    int v;
    Box next;

    Box(int v) {
      this.v = v;
    }

    int v() {
      return v;
    }
  }

  record Result(Box box, boolean won) {}

  final AtomicReference<Box> ref = new AtomicReference<>();

  private Result install(Box mine) {
    Box w = ref.compareAndExchangeRelease(null, mine);
    return w == null ? new Result(mine, true) : new Result(w, false);
  }

  int get(int v) {
    return install(new Box(v)).box().v; // expect: FailedCasWithoutAcquire: install(new Box(v)).box().v may
  }
}
