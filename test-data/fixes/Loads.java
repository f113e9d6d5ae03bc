package fixes;

import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** Two loads become one. */
final class Loads {
  private final AtomicReference<String> name = new AtomicReference<>();
  private final AtomicReference<List<? extends Number>> numbers = new AtomicReference<>();
  private final AtomicReference<Future<?>> task = new AtomicReference<>();
  private final AtomicReference<Enum<?>> kind = new AtomicReference<>();
  private static String greeting;
  private static String farewell;

  void set(String text, List<Integer> list, Future<?> future, Enum<?> constant) {
    name.set(text);
    numbers.set(list);
    task.set(future);
    kind.set(constant);
  }

  int afterAnotherTest(Supplier<Boolean> ready) {
    return ready.get() && name.getOpaque() != null ? name.getOpaque().length() : 0;
  }

  void loopCondition(List<String> out) {
    while (name.getOpaque() != null) {
      out.add(name.getOpaque());
    }
  }

  int unbraced(boolean wanted) {
    if (wanted) return name.getOpaque() == null ? 0 : name.getOpaque().length();
    return -1;
  }

  int nameInUse(String currentName) {
    return name.getOpaque() == null ? currentName.length() : name.getOpaque().length();
  }

  int localThatIsThere() {
    String seen = name.getOpaque();
    return seen == null ? 0 : name.getOpaque().length();
  }

  int testsTheLaterLoad() {
    String seen = name.getOpaque();
    return name.getOpaque() == null ? 0 : seen.length();
  }

  int boundedWildcard() {
    return numbers.getOpaque() == null ? 0 : numbers.getOpaque().get(0).intValue();
  }

  boolean wildcard() {
    return task.getOpaque() != null && task.getOpaque().isDone();
  }

  int recursiveBound() {
    return kind.getOpaque() == null ? 0 : kind.getOpaque().ordinal();
  }

  static String lazy() {
    if (greeting == null)
      greeting = System.getProperty("greeting");
    return greeting;
  }

  static String lazyWithLocalOfTheSameName() {
    if (farewell == null) {
      String farewell = System.getProperty("farewell");
      Loads.farewell = farewell;
    }
    return farewell;
  }
}
