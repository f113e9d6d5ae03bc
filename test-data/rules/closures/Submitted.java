package closures;

import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** A lambda that goes to an executor holds none of its maker's locks. */
class Submitted {
  private String prefix;

  public synchronized void prefix(String next) {
    prefix = next;
  }

  public synchronized void report(Executor pool, Consumer<String> sink) {
    pool.execute(
        () -> {
          if (prefix != null) {
            sink.accept(prefix.trim()); // expect-pedantic: DoubleRelaxedLoad: is not coherent
          }
        });
  }
}
