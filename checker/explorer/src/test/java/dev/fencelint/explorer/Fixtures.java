package dev.fencelint.explorer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.explorer.library.Library;
import dev.fencelint.explorer.memory.Orderings;
import dev.fencelint.explorer.search.Sampler;
import dev.fencelint.explorer.vm.Ending;
import dev.fencelint.explorer.vm.Machine;
import dev.fencelint.explorer.vm.Run;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Named;

/** Compiled programs, and one explorer for them. */
final class Fixtures {
  static final Path DATA = Path.of("../../test-data");

  /** Multiplies the runs of the tests that expect no failure, as in {@code -Deffort=100}. */
  static final int EFFORT = Integer.getInteger("effort", 1);

  /** Loads them for this JVM to run. */
  final URLClassLoader loader;

  final Explorer explorer;
  final Machine machine;

  private static Fixtures shared;

  private Fixtures(List<Path> sources) throws IOException {
    Path classes = Files.createTempDirectory(Path.of("target"), "fixtures");
    List<String> arguments = new ArrayList<>(List.of("-g", "-proc:none", "-d", classes.toString()));
    sources.forEach(source -> arguments.add(source.toString()));
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, errors, arguments.toArray(String[]::new));
    assertThat(status).as("%s", errors).isZero();
    loader =
        new URLClassLoader(new URL[] {classes.toUri().toURL()}, Fixtures.class.getClassLoader());
    loader.setDefaultAssertionStatus(true);
    explorer = new Explorer(loader);
    machine = new Machine(loader, new Library());
  }

  /** All of {@code test-data/explore} that this JDK compiles. */
  static synchronized Fixtures shared() throws IOException {
    if (shared == null) {
      try (Stream<Path> files = Files.walk(DATA.resolve("explore"))) {
        shared =
            new Fixtures(
                files
                    .filter(file -> file.toString().endsWith(".java"))
                    .filter(file -> hasNewerSyntax() || !file.getParent().endsWith("newer"))
                    .toList());
      }
    }
    return shared;
  }

  static boolean hasNewerSyntax() {
    return Runtime.version().feature() >= 21;
  }

  static Fixtures of(String className, String source) throws IOException {
    Path folder = Files.createTempDirectory(Path.of("target"), "generated");
    return new Fixtures(List.of(Files.writeString(folder.resolve(className + ".java"), source)));
  }

  /** A test method, and the parts of the {@code // report:} comment above it. */
  record Case(TestMethod test, List<String> expected) {}

  /** The public methods of the files, which are named from {@code test-data/explore}. */
  static List<Named<Case>> casesIn(String... files) throws IOException {
    List<Named<Case>> cases = new ArrayList<>();
    for (String file : files) {
      Matcher method =
          Pattern.compile("(?:// report: (.*)\\s+)?public static void (\\w+)\\(\\)")
              .matcher(Files.readString(DATA.resolve("explore").resolve(file + ".java")));
      while (method.find()) {
        TestMethod test = TestMethod.parse(Path.of(file).getFileName() + "#" + method.group(2));
        List<String> parts =
            method.group(1) == null ? List.of() : List.of(method.group(1).split(" \\| "));
        cases.add(Named.of(test.toString(), new Case(test, parts)));
      }
    }
    return cases;
  }

  static Budget budget(int runs, long seed) {
    return new Budget(runs, Duration.ofDays(1), seed);
  }

  Exploration explore(TestMethod test, int runs) {
    return explorer.explore(test, budget(runs, 1), Explorer.Progress.SILENT);
  }

  Sampler sampler(TestMethod test) {
    return new Sampler(machine, Entry.of(machine, test), Orderings.AS_WRITTEN);
  }

  void assertPrintsAsOnTheJvm(TestMethod test) throws ReflectiveOperationException {
    Sampler sampler = sampler(test);
    Run run = sampler.trace(sampler.ordinary());
    assertThat(run.ending()).isInstanceOf(Ending.Passed.class);

    PrintStream out = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      loader.loadClass(test.classes().get(0)).getMethod(test.name()).invoke(null);
    } finally {
      System.setOut(out);
    }
    assertThat(run.output()).isNotEmpty().isEqualToNormalizingNewlines(printed.toString(UTF_8));
  }
}
