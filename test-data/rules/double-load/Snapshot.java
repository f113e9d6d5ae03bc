package doubleload;

import java.util.concurrent.atomic.AtomicReference;

/** One field of an immutable snapshot is tested, and another is used. */
public class Snapshot {
  record Snap(boolean done, String text) {}

  final AtomicReference<Snap> ref = new AtomicReference<>(new Snap(false, null));

  void finish(String s) {
    ref.set(new Snap(true, s));
  }

  int length() {
    if (ref.getPlain().done()) return ref.getPlain().text().length(); // expect: DoubleRelaxedLoad: is not coherent
    return 0;
  }
}
