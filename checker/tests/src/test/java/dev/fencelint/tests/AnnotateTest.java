package dev.fencelint.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.annotations.Shared;
import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Host;
import dev.fencelint.tests.hosts.Javac;
import dev.fencelint.tests.hosts.Job;
import dev.fencelint.tests.hosts.Outcome;
import dev.fencelint.tests.hosts.Reported;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code fencelint annotate}. */
final class AnnotateTest {
  private static final String BOX =
      """
      package p;

      import java.util.concurrent.atomic.AtomicReference;

      public class Box {
        // Grüße
        private final AtomicReference<int[]> cell = new AtomicReference<>();

        public void put(int value) {
          cell.setRelease(new int[] {value});
          System.out.println(value);
        }

        public int take() {
          int[] values = cell.getAcquire();
          return values == null ? 0 : values[0];
        }
      }
      """;

  private static final String IMPORT = "import dev.fencelint.annotations.Published;\n";
  private static final String ANNOTATED_BOX =
      BOX.replace("import", IMPORT + "import").replace("private", "@Published private");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "'module m {}', 'module m { requires static fencelint.annotations; }'",
    "'open module m {~\texports p; // }~} // }~', 'open module m {~\texports p; // }~\trequires static fencelint.annotations;~} // }~'",
    "'module m { requires fencelint.annotations; }', 'module m { requires fencelint.annotations; }'"
  })
  void aModuleStillCompiles(String before, String after, @TempDir Path scratch) throws Exception {
    Path module = write("module-info.java", before.replace("~", "\r\n"));
    Path box = write("p/Box.java", BOX);
    Path jar = scratch.resolve("fencelint-annotations.jar");
    Path classes = Job.jarOf(Shared.class);
    if (Files.isDirectory(classes)) {
      ToolProvider.findFirst("jar")
          .orElseThrow()
          .run(System.out, System.err, "cf", jar.toString(), "-C", classes.toString(), ".");
    } else {
      Files.copy(classes, jar);
    }

    assertThat(Cli.run("annotate", box).exitCode()).isZero();

    assertThat(Files.readString(box)).isEqualTo(ANNOTATED_BOX);
    assertThat(Files.readString(module)).isEqualTo(after.replace("~", "\r\n"));
    Javac.assertCompiles(Job.of(module, box).withCompilerOptions("-p", jar.toString()), scratch);
  }

  @Test
  void aModuleWhoseDeclarationCannotBeChangedGetsNoContract() throws Exception {
    write("module-info.java", "module m {");
    Path box = write("p/Box.java", BOX);

    Cli run = Cli.run("annotate", folder);

    assertThat(run.err()).contains("Box.java is not annotated", "requires static");
    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(Files.readString(box)).isEqualTo(BOX);
  }

  @Test
  void theContractOutlastsTheWeakeningOfBothSides() throws Exception {
    String vague =
        BOX.replace("put(int value)", "put(int[] value)").replace("new int[] {value}", "value");
    Path file = write("Box.java", vague);
    Cli.run("annotate", file);
    write("Box.java", Files.readString(file).replaceAll("(?<=et)(Release|Acquire)", "Opaque"));
    assertThat(Host.CLI.run(Job.of(file), folder).findings())
        .extracting(Reported::rule)
        .containsExactly("MissingRelease", "MissingAcquire");
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8, false, false",
    "UTF-8, true, true",
    "ISO-8859-1, true, false",
    "UTF-16LE, false, true"
  })
  void keepsEveryOtherByte(Charset charset, boolean crlf, boolean mark) throws Exception {
    Function<String, byte[]> saved =
        text ->
            ((mark ? "\uFEFF" : "")
                    + text.replace("  ", "\t").replace("\n", crlf ? "\r\n" : "\n").strip())
                .getBytes(charset);
    Path file = Files.write(folder.resolve("Box.java"), saved.apply(BOX));
    assertThat(Cli.run("annotate", "--encoding", charset, file).exitCode()).isZero();
    assertThat(file).hasBinaryContent(saved.apply(ANNOTATED_BOX));
    assertThat(folder.toFile().list()).containsExactly("Box.java");
  }

  @Test
  void aDiffChangesNothing() throws Exception {
    Path file = write("Box.java", BOX);
    Cli run = Cli.run("annotate", "--diff", file);
    assertThat(run.out()).contains("\n+" + IMPORT, "\n+  @Published private final");
    assertThat(run.err()).contains("would write 1 contract in 1 file");
    assertThat(Files.readString(file)).isEqualTo(BOX);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "package p; // note~ | package p; // note~~IMPORT~",
        "package p; | package p;~~IMPORT",
        "/* Licence */~/** Doc */~ | /* Licence */~IMPORT~~/** Doc */~",
        "import static java.lang.Math.*;~ | import static java.lang.Math.*;~~IMPORT~",
        "import dev.fencelint.annotations.*;~ | import dev.fencelint.annotations.*;~"
      })
  void placesTheImport(String before, String after) throws Exception {
    String body =
        "class A { volatile int[] a; void set(int[] b) { a = b; } int get() { return a[0]; } }";
    Path file = write("A.java", before.replace('~', '\n') + body);
    Cli.run("annotate", file);
    assertThat(Files.readString(file))
        .isEqualTo(
            after.replace('~', '\n').replace("IMPORT", IMPORT.strip())
                + body.replace("volatile", "@Published volatile"));
  }

  @Test
  void qualifiesANameThatMeansSomethingElse() throws Exception {
    Path base = write("Base.java", "package p; class Base { static class Published {} }");
    Path box = write("Box.java", BOX.replace("class Box", "class Box extends Base"));
    Cli.run("annotate", folder);
    assertThat(Files.readString(box))
        .contains("@dev.fencelint.annotations.Published private")
        .doesNotContain(IMPORT);
    assertThat(Host.PLUGIN.run(Job.of(base, box), folder).errors()).isEmpty();
  }

  @Test
  void joinsAWriterAndAReaderInOtherFiles() throws Exception {
    Path shared =
        write(
            "S.java",
            "class S { int data; volatile boolean ready; volatile int count; volatile int[] a, b; }");
    write(
        "W.java",
        "class W { void w(S s, int[] x) { s.a = x; s.data = 1; s.ready = true; s.count++; } }");
    write(
        "R.java",
        "class R { int r(S s) { return s.count + s.a.length + (s.ready ? s.data : 0); } }");
    Cli run = Cli.run("annotate", folder);
    assertThat(Files.readString(shared))
        .endsWith(
            "int data; @Published volatile boolean ready; volatile int count; volatile int[] a, b; }");
    assertThat(run.err()).contains("S.a does not get @Published, since it is declared together");
  }

  @Test
  void declaresAccessorsFencesAndOwners() throws Exception {
    Path file =
        write(
            "Q.java",
            """
        import java.lang.invoke.VarHandle;
        import java.util.concurrent.atomic.*;
        public class Q {
          final AtomicReference<int[]> cell = new AtomicReference<>();
          final AtomicInteger size = new AtomicInteger();
          final int[] items = new int[8];
          int hash;
          public int[] get() { return cell.getAcquire(); }
          public int[] peek() { return cell.getOpaque(); }
          public void set(int[] value) { cell.setRelease(value); }
          static void fence() { VarHandle.acquireFence(); }
          public void add(int item) { int n = size.getPlain(); items[n] = item; size.setRelease(n + 1); }
          public int last() { int n = size.getAcquire(); return n > 0 ? items[n - 1] : 0; }
          public int hash() { if (hash == 0) { synchronized (this) { if (hash == 0) { hash = 7; } } } return hash; }
        }
        """);
    Cli.run("annotate", file);
    assertThat(Files.readString(file))
        .contains(
            "@Published final AtomicReference",
            "@Published @SingleWriter final AtomicInteger",
            "@Shared int hash",
            "  @Acquires\n  public int[] get",
            "  @Unacquired\n  public int[] peek",
            "  @Releases\n  public void set",
            "  @Acquires\n  static void fence");
  }

  @Test
  void withholdsAContractThatTheCodeBreaks() throws Exception {
    String source =
        """
        import java.util.concurrent.atomic.AtomicInteger;
        public class A {
          final AtomicInteger state = new AtomicInteger();
          int data;
          public void set(int value) { data = value; state.setRelease(1); }
          public int get() { return state.getAcquire() == 1 ? data : 0; }
          public void reset() { state.setOpaque(0); System.out.println(); }
        }
        """;
    Path file = write("A.java", source);
    Cli run = Cli.run("annotate", file);
    assertThat(run.err())
        .contains("A.state does not get @Published, since it would bring a MissingRelease");
    assertThat(Files.readString(file)).isEqualTo(source);
  }

  @Test
  void withholdsOnlyTheContractThatAnOverrideBreaks() throws Exception {
    Path base =
        write(
            "A.java",
            """
      public class A {
        final java.util.concurrent.atomic.AtomicInteger n = null;
        public int first() { return n.getAcquire(); }
        public int second() { return n.getAcquire(); }
        public int third() { return n.getAcquire(); }
      }
      """);
    write("B.java", "public class B extends A { public int second() { return 0; } }");
    assertThat(Cli.run("annotate", folder).err())
        .contains("A.second does not get @Acquires", "wrote 2 contracts");
    assertThat(Files.readString(base))
        .contains("@Acquires\n  public int first", "@Acquires\n  public int third");
  }

  @Test
  void leavesAloneWhatItCannotReadOrIsToldToExclude() throws Exception {
    Path good = write("Box.java", BOX);
    Map<Path, byte[]> others =
        Map.of(
            folder.resolve("Broken.java"),
                (BOX.replace("Box", "Broken") + "class {").getBytes(UTF_8),
            folder.resolve("Latin.java"), BOX.replace("Box", "Latin").getBytes(ISO_8859_1),
            folder.resolve("Excluded.java"), BOX.replace("Box", "Excluded").getBytes(UTF_8));
    for (var other : others.entrySet()) {
      Files.write(other.getKey(), other.getValue());
    }
    Cli run = Cli.run("annotate", "--exclude=**/Excluded.java", folder);
    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err())
        .contains("Broken.java", "Latin.java is not annotated, because it is not valid UTF-8");
    assertThat(Files.readString(good)).isEqualTo(ANNOTATED_BOX);
    others.forEach((file, bytes) -> assertThat(file).hasBinaryContent(bytes));
  }

  @Test
  void theCasesStillCompileWithTheSameFindingsAndASecondRunAddsNothing() throws Exception {
    List<Path> files = new ArrayList<>();
    for (Path original :
        Repository.javaFiles(
            "test-data/cases/fixed", "test-data/cases/clean", "test-data/rules/contracts")) {
      files.add(write(Repository.ROOT.relativize(original).toString(), Files.readString(original)));
    }
    List<String> before = findings(files);
    Cli first = Cli.run("annotate", folder);
    assertThat(first.exitCode()).as(first.err()).isZero();
    assertThat(first.err()).containsPattern("wrote \\d\\d+ contracts");
    assertThat(findings(files)).isEqualTo(before);
    assertThat(Cli.run("annotate", folder).err()).contains("wrote 0 contracts");
  }

  private List<String> findings(List<Path> files) throws Exception {
    Outcome outcome = Host.PLUGIN.run(Job.of(files), folder);
    assertThat(outcome.errors()).isEmpty();
    return outcome.findings().stream().map(each -> each.file() + " " + each.rule()).toList();
  }

  private Path write(String name, String text) throws IOException {
    return Samples.write(folder.resolve(name), text);
  }
}
