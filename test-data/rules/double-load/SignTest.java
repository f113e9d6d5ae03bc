package doubleload;

import java.util.concurrent.atomic.AtomicInteger;

/** The first value comes from the constructor of the atomic. */
public class SignTest {
  final AtomicInteger port = new AtomicInteger(-1);

  void bind(int p) {
    port.set(p);
  }

  void close() {
    port.set(-1);
  }

  int port() {
    if (port.getOpaque() < 0) throw new IllegalStateException();
    return port.getOpaque(); // expect: DoubleRelaxedLoad: may undo the test
  }
}
