package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Javac;
import dev.fencelint.tests.hosts.Job;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A fix changes only ordering, so on one thread a program does just what it did. The programs here
 * cross ways to load a variable with shapes of code, and with what may run between two loads.
 *
 * <p>{@code -Dprograms=COUNT} draws more of them.
 */
final class FixBehaviourTest {
  private static final List<String> LOADS =
      List.of(
          "text",
          "this.text",
          "((String) TEXT.getOpaque(this))",
          "cell.getPlain()",
          "peek()",
          "counted()",
          "asserted()",
          "overridden()",
          "self().text",
          "other.text",
          "((String) SLOT.get(slots, index))",
          "((String) SLOT.getOpaque(slots, index++ % 2))");

  /** {@code LOAD} stands for a load, and {@code STEP} for a statement. */
  private static final List<String> SHAPES =
      List.of(
          "if (LOAD != null) { STEP return LOAD.trim(); } return null;",
          "if (LOAD == null) { STEP } return LOAD;",
          "if (LOAD == null) STEP return LOAD;",
          "if (LOAD == null)\n  STEP // set\nreturn LOAD;",
          "if (LOAD == null) { if (flag) { STEP } } return LOAD;",
          "if (LOAD == null) { String text = \"own\"; STEP log(text); } return LOAD;",
          "if (LOAD == null) { return null; } else { STEP } return LOAD.trim();",
          "if (LOAD == null) return null; STEP return LOAD.trim() + LOAD.length();",
          "if (LOAD == null) return null; log(LOAD.trim()); STEP return LOAD.trim();",
          "if (flag) if (LOAD != null) return LOAD.trim(); else STEP return null;",
          "if (flag) STEP else if (LOAD != null) return LOAD.trim(); return null;",
          "STEP return LOAD == null ? null : LOAD.trim();",
          "return step() + (LOAD == null ? null : LOAD.trim());",
          "return flag && step() > 0 && LOAD != null ? LOAD.trim() : null;",
          "return LOAD != null && step() > 0 ? LOAD.trim() : null;",
          "int a = step(), b = LOAD == null ? 0 : LOAD.length(); return a + b;",
          "int n = 0; while (LOAD != null && n++ < 2) { log(LOAD.trim()); STEP } return n;",
          "for (int n = 0; n < 2 && LOAD != null; n++) { STEP log(LOAD.trim()); } return null;",
          "if (LOAD != null) for (int n = 0; n < 2; n++) { log(LOAD.trim()); STEP } return null;",
          "int n = 0; out: do { if (LOAD == null) continue out; STEP log(LOAD.trim()); } while (n++ < 1); return n;",
          "if (LOAD != null) { Supplier<String> s = () -> LOAD.trim(); STEP return s.get(); } return null;",
          "Supplier<String> s = () -> LOAD == null ? null : LOAD.trim(); STEP return s.get();",
          "Supplier<String> s = () -> { if (LOAD == null) { STEP } return LOAD; }; return s.get();",
          "try { if (LOAD == null) return null; STEP } finally { log(1); } return LOAD.trim();",
          "if (LOAD == null) return null; try { fail(); } catch (Error e) { STEP } return LOAD.trim();",
          "switch (index) { case 0: if (LOAD == null) break; STEP return LOAD.trim(); default: } return null;",
          "return switch (index) { case 0 -> LOAD == null ? null : LOAD.trim(); default -> step(); };",
          "String seen = LOAD; STEP if (seen != null) return LOAD.trim(); return null;",
          "String seen = LOAD; STEP if (LOAD != null) return seen.trim(); return null;",
          "if (isSet()) { STEP return LOAD.trim(); } return null;",
          "if (!((Object) LOAD instanceof Comparable<?> c)) return null; STEP return LOAD.trim() + c;");

  private static final List<String> STEPS =
      List.of(
          ";",
          "count++;",
          "log(count);",
          "this.text = \"stored\";",
          "store(\"stored\");",
          "store(null);",
          "callback.run();",
          "hook();",
          "index = 1;",
          "other = new Derived();",
          "alias[0] = \"aliased\";",
          "if (flag) store(\"\" + count++);");

  private static final String PROGRAM =
      """
      import java.lang.invoke.*;
      import java.util.concurrent.atomic.AtomicReference;
      import java.util.function.Supplier;

      public class NAME implements Supplier<String> {
        private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(String[].class);
        private static final VarHandle TEXT;
        static {
          try {
            TEXT = MethodHandles.lookup().findVarHandle(NAME.class, "text", String.class);
          } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
          }
        }

        String text;
        final AtomicReference<String> cell = new AtomicReference<>();
        final String[] slots = new String[2];
        String[] alias;
        NAME other;
        Runnable callback;
        int count, index, steps;
        String trace = "";

        static class Derived extends NAME {
          @Override String overridden() { return count++ == 0 ? text : "derived"; }
          @Override void hook() { store("hooked"); }
        }

        final void store(String value) {
          TEXT.setRelease(this, value);
          cell.set(value);
          SLOT.setRelease(slots, 0, value);
        }
        private boolean isSet() { return text != null; }
        private String peek() { return text; }
        private String counted() { count++; return text; }
        private String asserted() { assert text != null; return text; }
        String overridden() { return text; }
        void hook() { count++; }
        private NAME self() { count++; return this; }
        private int step() { boolean flag = true; STEP return ++steps; }
        private void log(Object value) { trace += value; }
        private void fail() { if (steps == 0) throw new Error(); }

        Object run(boolean flag) {
          SHAPE
        }

        @Override
        public String get() {
          String all = "";
          for (int start = 0; start < 4; start++) {
            NAME it = new Derived();
            it.store(start < 2 ? null : "first");
            it.alias = it.slots;
            it.other = it;
            it.callback = () -> it.store("called");
            try {
              all += it.run(start % 2 == 0);
            } catch (RuntimeException | AssertionError e) {
              all += e.getClass();
            }
            all += " " + it.trace + it.text + it.count + it.index + it.steps + "; ";
          }
          return all;
        }
      }
      """;

  @TempDir Path folder;

  @Test
  void fixedProgramsCompileAndDoWhatTheyDid() throws Exception {
    List<String> programs = draw(Integer.getInteger("programs", 200));
    List<Path> files = new ArrayList<>();
    for (String program : programs) {
      String name = "P" + files.size();
      files.add(Samples.write(folder.resolve(name + ".java"), program.replace("NAME", name)));
    }
    Map<Path, String> before = traces(files);

    Cli run = Cli.run("check", "--pedantic", "--fix", folder);

    assertThat(run.exitCode()).as(run.err()).isLessThan(2);
    Map<Path, String> after = traces(files);
    List<String> changed = new ArrayList<>();
    int merged = 0;
    for (Path file : files) {
      String fixed = Files.readString(file);
      if (!after.get(file).equals(before.get(file))) {
        changed.add(
            fixed.substring(fixed.indexOf("Object run"), fixed.indexOf("public String get")));
      }
      merged += fixed.contains("current") ? 1 : 0;
    }
    assertThat(changed).isEmpty();
    assertThat(merged).as("programs with a new local").isGreaterThan(files.size() / 20);
  }

  private static List<String> draw(int count) {
    List<List<String>> choices = new ArrayList<>();
    for (String shape : SHAPES) {
      for (String load : LOADS) {
        STEPS.forEach(step -> choices.add(List.of(shape, load, step)));
      }
    }
    Collections.shuffle(choices, new Random(1));
    return choices.stream()
        .limit(count)
        .map(
            choice ->
                PROGRAM
                    .replace("SHAPE", choice.get(0))
                    .replace("LOAD", choice.get(1))
                    .replace("STEP", choice.get(2)))
        .toList();
  }

  private Map<Path, String> traces(List<Path> files)
      throws IOException, ReflectiveOperationException {
    Path classes = Files.createTempDirectory(folder, "classes");
    assertThat(
            Javac.compile(Job.of(files), List.of("-proc:none", "-XDstringConcat=inline"), classes)
                .errors())
        .isEmpty();
    Map<Path, String> traces = new HashMap<>();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
      loader.setDefaultAssertionStatus(true);
      for (Path file : files) {
        Class<?> type = loader.loadClass(file.getFileName().toString().replace(".java", ""));
        traces.put(file, (String) ((Supplier<?>) type.getConstructor().newInstance()).get());
      }
    }
    return traces;
  }
}
