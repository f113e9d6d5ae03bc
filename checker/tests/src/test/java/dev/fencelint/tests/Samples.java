package dev.fencelint.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Small programs with one known finding, for tests that are about the hosts and not the rules. */
final class Samples {
  static final String RULE = "DoubleRelaxedLoad";

  /** The line of the finding in {@link #doubleLoad} and in {@link #READER}. */
  static final int LINE = 5;

  /** Has a double load if {@code Box.peek} is a relaxed read. */
  static final String READER =
      """
      package p;
      class Reader {
        int length(Box box) {
          if (box.peek() != null) {
            return box.peek().length();
          }
          return 0;
        }
      }
      """;

  /** A class in no package, whose findings take fences. It never names {@code VarHandle}. */
  static final String SEQLOCK =
      """
      class A {
        final java.util.concurrent.atomic.AtomicInteger sequence =
            new java.util.concurrent.atomic.AtomicInteger();
        int size;
        synchronized void grow() {
          sequence.incrementAndGet();
          size++;
          sequence.incrementAndGet();
        }
        int size() {
          int before = sequence.get();
          int seen = size;
          return before % 2 == 0 && sequence.get() == before ? seen : -1;
        }
        record NewerThanJava8() {}
      }
      """;

  /** Its store comes before its fence, and neither the data nor the reader is in view. */
  static final String LATE_FENCE =
      """
      import java.lang.invoke.*;
      public class Gauge {
        private static final VarHandle LEVEL = handle();
        private int level;
        public void raise(int next) {
          level = next;
          VarHandle.releaseFence();
        }
        public int level() { return (int) LEVEL.getAcquire(this); }
        private static VarHandle handle() {
          try {
            return MethodHandles.lookup().findVarHandle(Gauge.class, "level", int.class);
          } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
          }
        }
      }
      """;

  private Samples() {}

  /** A class in package {@code p}. */
  static String doubleLoad(String name) {
    return """
        package p;
        class %s {
          int length() {
            if (text.getPlain() != null) {
              return text.getPlain().length();
            }
            return 0;
          }
          void set(String value) { text.set(value); }
          final java.util.concurrent.atomic.AtomicReference<String> text =
              new java.util.concurrent.atomic.AtomicReference<>();
        }
        """
        .formatted(name);
  }

  /** The class that {@link #READER} uses, which reads with the given VarHandle method. */
  static String box(String read) {
    return """
        package p;
        import java.lang.invoke.*;
        class Box {
          private static final VarHandle TEXT;
          static {
            try {
              TEXT = MethodHandles.lookup().findVarHandle(Box.class, "text", String.class);
            } catch (ReflectiveOperationException e) {
              throw new ExceptionInInitializerError(e);
            }
          }
          private String text;
          String peek() { return (String) TEXT.%s(this); }
          void set(String value) { TEXT.setRelease(this, value); }
        }
        """
        .formatted(read);
  }

  static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  /** Writes an archive that holds one file. */
  static Path zip(Path archive, String entry, String text) throws IOException {
    Files.createDirectories(archive.getParent());
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
      zip.putNextEntry(new ZipEntry(entry));
      zip.write(text.getBytes(UTF_8));
    }
    return archive;
  }
}
