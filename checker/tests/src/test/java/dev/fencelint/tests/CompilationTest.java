package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.sun.source.util.JavacTask;
import dev.fencelint.tests.hosts.Host;
import dev.fencelint.tests.hosts.Javac;
import dev.fencelint.tests.hosts.Job;
import dev.fencelint.tests.hosts.Outcome;
import dev.fencelint.tests.hosts.Reported;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The shapes that a real build gives its compilations. */
final class CompilationTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void seesIntoAnAccessorThatIsOnlyAClassFile(Host host) throws Exception {
    Path reader = Samples.write(folder.resolve("Reader.java"), Samples.READER);

    Outcome relaxed = host.run(Job.of(reader).withLibrary(compiledBox("get")), folder);
    Outcome ordered = host.run(Job.of(reader).withLibrary(compiledBox("getVolatile")), folder);

    assertThat(relaxed.findings())
        .extracting(Reported::rule, Reported::line)
        .containsExactly(tuple(Samples.RULE, Samples.LINE));
    assertThat(ordered).isEqualTo(Outcome.CLEAN);
  }

  @ParameterizedTest
  @EnumSource
  void reportsEachClassOfAFileOnce(Host host) throws Exception {
    String second = Samples.doubleLoad("B").replace("package p;", "");
    Path file = Samples.write(folder.resolve("A.java"), Samples.doubleLoad("A") + second);
    assertThat(host.run(Job.of(file), folder).findings())
        .extracting(Reported::line)
        .containsExactly(5, 17);
  }

  @ParameterizedTest
  @EnumSource
  void checksANamedModule(Host host) throws Exception {
    Job job =
        Job.of(
            Samples.write(folder.resolve("module-info.java"), "module m {}"),
            Samples.write(folder.resolve("p/package-info.java"), "package p;"),
            Samples.write(folder.resolve("p/Empty.java"), ""),
            Samples.write(folder.resolve("p/A.java"), Samples.doubleLoad("A")));
    Outcome outcome = host.run(job, folder);
    assertThat(outcome.errors()).isEmpty();
    assertThat(outcome.findings()).extracting(Reported::rule).containsExactly(Samples.RULE);
  }

  @ParameterizedTest
  @EnumSource(names = "CLI", mode = EnumSource.Mode.EXCLUDE)
  void addsNoErrorToThoseOfTheUsersCode(Host host) throws Exception {
    Path box = Samples.write(folder.resolve("Box.java"), Samples.box("nonesuch"));
    Path reader = Samples.write(folder.resolve("Reader.java"), Samples.READER);
    assertThat(host.run(Job.of(reader, box), folder).errors())
        .singleElement()
        .asString()
        .contains("Box.java", "cannot find symbol");
  }

  @ParameterizedTest
  @CsvSource({
    "PLUGIN, 8",
    "PLUGIN, 11",
    "ERROR_PRONE, 8",
    "ERROR_PRONE, 11",
    "CHECKER_FRAMEWORK, 8",
    "CHECKER_FRAMEWORK, 11"
  })
  void checksCodeForAnOlderRelease(Host host, String release) throws Exception {
    String source =
        """
        class Lazy {
          private static String text;
          static synchronized void clear() { text = null; }
          static int length() { return text == null ? 0 : text.length(); }
        }
        """;
    Job job = Job.of(Samples.write(folder.resolve("Lazy.java"), source));
    Outcome outcome = host.run(job.withCompilerOptions("--release", release), folder);
    assertThat(outcome.findings()).extracting(Reported::rule).containsExactly(Samples.RULE);
    assertThat(outcome).isEqualTo(host.run(job, folder));
  }

  /** javac has read the class file by the time that it becomes too new, as a later javac could. */
  @Test
  void aClassFileTooNewForAsmIsUnknownAndNoted() throws Exception {
    Path classes = compiledBox("get");
    Path box = classes.resolve("p/Box.class");
    byte[] bytes = Files.readAllBytes(box);
    bytes[7] = Byte.MAX_VALUE;
    Path reader = Samples.write(folder.resolve("Reader.java"), Samples.READER);
    List<String> arguments = new ArrayList<>(Host.PLUGIN.javacArguments(Job.of(reader)));
    arguments.addAll(List.of("-cp", classes.toString(), "-processorpath", classes.toString()));
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();

    try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
      JavacTask task =
          (JavacTask)
              javac.getTask(null, files, said, arguments, null, files.getJavaFileObjects(reader));
      task.getElements().getTypeElement("p.Box").getEnclosedElements();
      Files.write(box, bytes);
      task.analyze();
    }

    assertThat(said.getDiagnostics())
        .singleElement()
        .asString()
        .contains("Note: Fencelint cannot read some class files", "version 127");
  }

  private Path compiledBox(String read) throws Exception {
    Path source = Samples.write(folder.resolve(read).resolve("Box.java"), Samples.box(read));
    Path classes = Files.createDirectory(source.resolveSibling("classes"));
    Javac.assertCompiles(Job.of(source), classes);
    return classes;
  }
}
