package doubleload;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** A library call is the test. */
public class NullCheckCall {
  final AtomicReference<String> ref = new AtomicReference<>();

  void set(String s) {
    ref.set(s);
  }

  int length() {
    Objects.requireNonNull(ref.getPlain());
    return ref.getPlain().length(); // expect: DoubleRelaxedLoad: is not coherent
  }
}
