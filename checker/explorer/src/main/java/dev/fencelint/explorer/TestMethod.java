package dev.fencelint.explorer;

import dev.fencelint.explorer.classes.CannotRun;
import java.util.List;

/**
 * The method to explore.
 *
 * @param classes binary names: the method's class last, after those that it is nested in. Without
 *     them, an inner class's enclosing instance is of the class that declares it.
 */
public record TestMethod(List<String> classes, String name) {
  /** Reads {@code CLASS} or {@code CLASS#METHOD}. */
  public static TestMethod parse(String text) {
    String[] parts = text.split("#", 2);
    if (!parts[0].matches("[^./;\\[]+(\\.[^./;\\[]+)*") || parts[0].matches(".*\\.(class|java)")) {
      throw new CannotRun("'" + parts[0] + "' is not a class name, such as app.QueueTest");
    }
    return new TestMethod(List.of(parts[0]), parts.length == 1 ? "main" : parts[1]);
  }

  @Override
  public String toString() {
    return classes.get(classes.size() - 1) + "#" + name;
  }
}
