package failedcas;

import java.util.concurrent.atomic.AtomicReference;

/** Constant elements are written too. */
public class ConstantElements {
  final AtomicReference<int[]> ref = new AtomicReference<>();

  int get() {
    int[] mine = {1, 2};
    int[] w = ref.compareAndExchangeRelease(null, mine);
    return w == null ? 1 : w[0]; // expect: FailedCasWithoutAcquire: w[0] may be
  }
}
