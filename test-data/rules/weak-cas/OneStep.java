package weakcas;

import java.util.concurrent.atomic.AtomicInteger;

/** A dropped weak CAS between two constants, on a field that is not private. */
public class OneStep {
  final AtomicInteger state = new AtomicInteger();

  void finish() {
    state.weakCompareAndSetVolatile(0, 1); // expect: WeakCasNotRetried: weakCompareAndSetVolatile may fail
  }

  boolean done() {
    return state.get() == 1;
  }
}
