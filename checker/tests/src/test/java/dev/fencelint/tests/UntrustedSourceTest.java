package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Javac;
import dev.fencelint.tests.hosts.Job;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The command line runs nothing that it is given, writes nothing, and refuses what is too big. */
final class UntrustedSourceTest {
  @TempDir Path folder;

  @Test
  void noProcessorOrPluginOnTheClassPathIsLoaded() throws Exception {
    Path mark = folder.resolve("ran");
    String eager =
        """
        import com.sun.source.util.*;
        import java.util.Set;
        import javax.annotation.processing.*;
        import javax.lang.model.element.TypeElement;
        public class Eager extends AbstractProcessor implements Plugin {
          static { new java.io.File(java.net.URI.create("%s")).mkdir(); }
          public boolean process(Set<? extends TypeElement> a, RoundEnvironment r) { return false; }
          public String getName() { return "Eager"; }
          public boolean autoStart() { return true; }
          public void init(JavacTask task, String... arguments) {}
        }
        """
            .formatted(mark.toUri());
    Path library = Files.createDirectory(folder.resolve("library"));
    Path source = Samples.write(folder.resolve("Eager.java"), eager);
    Javac.assertCompiles(Job.of(source), library);
    Path services = library.resolve("META-INF/services");
    Samples.write(services.resolve("javax.annotation.processing.Processor"), "Eager");
    Samples.write(services.resolve("com.sun.source.util.Plugin"), "Eager");
    Path user = Samples.write(folder.resolve("src/A.java"), "@Deprecated class A extends Eager {}");
    List<Path> before = tree();

    assertThat(Cli.run("check", "--classpath", library, user).exitCode()).isZero();
    assertThat(tree()).isEqualTo(before);

    Javac.assertCompiles(Job.of(user).withLibrary(library), library);
    assertThat(mark).as("what a plain javac does with the same library").exists();
  }

  @Test
  void anArchiveIsNeverUnpacked() throws Exception {
    Path jar = jar("../outside/A.java", Samples.doubleLoad("A"));
    List<Path> before = tree();
    assertThat(Cli.run("check", jar).exitCode()).isEqualTo(1);
    assertThat(tree()).isEqualTo(before);
  }

  @Test
  void aFileOverTheLimitIsNamedAndTheRestChecked() throws Exception {
    Samples.write(folder.resolve("A.java"), Samples.doubleLoad("A"));
    Samples.write(folder.resolve("Big.java"), "class Big {}" + " ".repeat(16 << 20));
    Cli run = Cli.run("check", folder);
    assertThat(run.out()).contains("A.java:5");
    assertThat(run.err()).contains("Big.java:1: note: not analysed", "limit of 16 MiB");
    assertThat(run.exitCode()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"(, )", "{, }", "a[, ]"})
  void aFileThatNestsTooDeeplyIsNamedAndTheRestChecked(String open, String close) throws Exception {
    Samples.write(folder.resolve("A.java"), Samples.doubleLoad("A"));
    String nest = open.repeat(100_000) + "1" + close.repeat(100_000);
    Samples.write(folder.resolve("Deep.java"), "class Deep { // it's\r int x = " + nest + "; }");
    Cli run = Cli.run("check", folder);
    assertThat(run.out()).contains("A.java:5");
    assertThat(run.err()).contains("Deep.java:2: note: not analysed", "limit of 1000");
    assertThat(run.exitCode()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"\"\\\"(\"", "'('", "'\"' + \"(\"", "\"\"\"\n\"(\"\"\" ", "1 /*/(*/", "1 //(\n"})
  void bracketsInLiteralsAndCommentsDoNotNest(String element) throws Exception {
    String table = "class A { Object[] all = {" + (element + ",").repeat(3000) + "}; }";
    assertThat(Cli.run("check", Samples.write(folder.resolve("A.java"), table)).exitCode())
        .isZero();
  }

  @Test
  void anArchiveOverTheLimitIsRefusedUnread() throws Exception {
    Cli run = Cli.run("check", jarThatClaims(Integer.MAX_VALUE));
    assertThat(run.err()).contains("limit of 1024 MiB").hasLineCount(1);
    assertThat(run.exitCode()).isEqualTo(2);
  }

  @Test
  void anArchiveCannotUnderstateItsSize() throws Exception {
    Cli run = Cli.run("check", jarThatClaims(1));
    assertThat(run.err()).contains("longer than the archive says").hasLineCount(1);
    assertThat(run.exitCode()).isEqualTo(2);
  }

  private Path jarThatClaims(int unpackedSize) throws IOException {
    Path jar = jar("A.java", "class A {}");
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(jar)).order(ByteOrder.LITTLE_ENDIAN);
    // The last record points to the central directory, whose one entry has the size at 24.
    int directory = bytes.getInt(bytes.capacity() - 6);
    return Files.write(jar, bytes.putInt(directory + 24, unpackedSize).array());
  }

  private Path jar(String entry, String text) throws IOException {
    return Samples.zip(folder.resolve("lib/sources.jar"), entry, text);
  }

  private List<Path> tree() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.sorted().toList();
    }
  }
}
