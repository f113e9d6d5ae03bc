package failedcas;

import java.util.concurrent.atomic.AtomicReference;

/** A for-each loop reads the elements. */
public class EachElement {
  final AtomicReference<int[]> ref = new AtomicReference<>(new int[0]);

  void set(int v) {
    int[] a = new int[2];
    a[0] = v;
    ref.setRelease(a);
  }

  int sum() {
    int s = 0;
    for (int x : ref.getOpaque()) s += x; // expect: MissingAcquire: 'ref[]' may be
    return s;
  }
}
