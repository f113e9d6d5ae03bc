package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Javac;
import dev.fencelint.tests.hosts.Job;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fixes of code whose accessors are in another file. */
final class FixAcrossFilesTest {
  private static final String SLOTS =
      """
      package slots;

      import sun.misc.Unsafe;

      public final class Slots {
        private static final Unsafe UNSAFE = Unsafe.getUnsafe();

        public static <E> E lpElement(E[] slots, long offset) {
          return (E) UNSAFE.getObject(slots, offset);
        }

        ACCESS static <T> T lvElement(T[] slots, long offset) {
          return (T) UNSAFE.getObjectVolatile(slots, offset);
        }

        public static <E> void soElement(E[] slots, long offset, E value) {
          UNSAFE.putOrderedObject(slots, offset, value);
        }
      }
      """;

  private static final String TABLE =
      """
      import slots.Slots;
      import static slots.Slots.IMPORTED;

      final class Table {
        private final Table[] slots = new Table[1];
        private int size;

        void put(long offset) {
          Table made = new Table();
          made.size = 1;
          Slots.soElement(slots, offset, made);
        }

        int size(long offset) {
          Table seen = lpElement(slots, offset);
          return seen == null ? 0 : seen.size;
        }

        MEMBER
      }
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "public, *, '', lvElement",
    "public, lpElement, '', Slots.lvElement",
    "public, *, void lvElement() {}, Slots.lvElement",
    "'', *, '', lpElement"
  })
  void aSiblingIsCalledByANameThatReachesIt(
      String access, String imported, String member, String expected) throws Exception {
    Path slots = Samples.write(folder.resolve("slots/Slots.java"), SLOTS.replace("ACCESS", access));
    Path table =
        Samples.write(
            folder.resolve("Table.java"),
            TABLE.replace("IMPORTED", imported).replace("MEMBER", member));

    Cli run = Cli.run("check", "--fix", folder);

    assertThat(run.exitCode()).as(run.out()).isEqualTo(access.isEmpty() ? 1 : 0);
    assertThat(table).content().contains("seen = " + expected + "(slots");
    Javac.assertCompiles(Job.of(slots, table), folder);
  }

  @Test
  void callsOfAnAccessorAreMergedUnlessItAsserts() throws Exception {
    Samples.write(
        folder.resolve("Cell.java"),
        """
        final class Cell {
          private final java.util.concurrent.atomic.AtomicReference<String> text =
              new java.util.concurrent.atomic.AtomicReference<>();
          private int loads;

          void clear() { text.set(null); }
          void set(String value) { text.set(value); }
          String peek() { return text.getOpaque(); }
          String counted() { assert ++loads > 0; return text.getOpaque(); }
        }
        """);
    Path user =
        Samples.write(
            folder.resolve("User.java"),
            """
            final class User {
              int one(Cell cell) { return cell.peek() == null ? 0 : cell.peek().length(); }
              int two(Cell cell) { return cell.counted() == null ? 0 : cell.counted().length(); }
            }
            """);

    assertThat(Cli.run("check", "--fix", folder).exitCode()).isEqualTo(1);

    assertThat(user).content().contains("currentText.length()", "cell.counted().length()");
  }
}
