package dev.fencelint.benchmark;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Programs that can be made at any size, and that grow in one way. Each ends in one bug, which
 * shows that a run got to the end.
 */
enum Growth {
  FILES("files", 100) {
    @Override
    Map<String, String> classes(int size) {
      Map<String, String> classes = new HashMap<>();
      for (int i = 0; i < size; i++) {
        String members =
            """
            C%d other;
            int sum() { int n = other.read(); %s return n; }
            int read() { Cell c = (Cell) CELL.getAcquire(this); return c == null ? 0 : c.value; }
            """
                .formatted(i / 2, repeat(3, Growth::step));
        classes.put("C" + i, members + (i == size - 1 ? "int last() { " + BUG + " }" : ""));
      }
      return classes;
    }
  },

  METHOD("steps in one method", 50) {
    @Override
    Map<String, String> classes(int size) {
      return Map.of("C", "int run(int n) {\n" + repeat(size, Growth::step) + BUG + "}");
    }
  },

  CALLS("calls in one chain", 100) {
    @Override
    Map<String, String> classes(int size) {
      String chain =
          repeat(
              size,
              i -> "private int m%d(int n) { %s return m%d(n); }\n".formatted(i, step(i), i + 1));
      String ends = "public int first() { return m0(0); } private int m%d(int n) { %s }";
      return Map.of("C", chain + ends.formatted(size, BUG));
    }
  };

  private static final String BUG =
      "Cell seen = (Cell) CELL.getOpaque(this); return seen == null ? 0 : seen.value;\n";

  /** What is counted, in the plural. */
  final String unit;

  final int smallSize;

  Growth(String unit, int smallSize) {
    this.unit = unit;
    this.smallSize = smallSize;
  }

  /** The members of each class that are its own, by class name. */
  abstract Map<String, String> classes(int size);

  /** The text of each file, by file name. */
  Map<String, String> files(int size) {
    Map<String, String> files = new HashMap<>();
    classes(size).forEach((name, members) -> files.put(name + ".java", file(name, members)));
    return files;
  }

  private static String file(String name, String members) {
    return """
        import java.lang.invoke.*;
        public class %1$s {
          static final class Cell { int value; }
          private static final VarHandle CELL;
          static {
            try {
              CELL = MethodHandles.lookup().findVarHandle(%1$s.class, "cell", Cell.class);
            } catch (ReflectiveOperationException e) {
              throw new ExceptionInInitializerError(e);
            }
          }
          private Cell cell;
          public void put(int n) { Cell c = new Cell(); c.value = n; CELL.setRelease(this, c); }
        %2$s
        }
        """
        .formatted(name, members);
  }

  /**
   * Correct code that gives the rules work: a relaxed load, a fence, a follow and a publication.
   */
  private static String step(int i) {
    return """
        Cell c%1$d = (Cell) CELL.getOpaque(this);
        if (c%1$d != null) {
          VarHandle.acquireFence();
          n += c%1$d.value;
        } else {
          Cell made = new Cell();
          made.value = n;
          CELL.compareAndSet(this, null, made);
        }
        """
        .formatted(i);
  }

  private static String repeat(int count, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(joining());
  }
}
