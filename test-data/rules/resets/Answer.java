package resets;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** The atomic only carries a value out of a callback. */
public class Answer {
  public int length(Consumer<Consumer<String>> source) {
    AtomicReference<String> last = new AtomicReference<>();
    source.accept(
        line -> {
          if (line.isEmpty()) {
            last.set(null);
          } else {
            last.set(line);
          }
        });
    return last.get() != null ? last.get().length() : 0;
  }
}
