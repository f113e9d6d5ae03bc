package dev.fencelint.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.difflib.UnifiedDiffUtils;
import dev.fencelint.cli.check.Results;
import dev.fencelint.cli.check.SourceCheck;
import dev.fencelint.cli.fix.FixRun;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.cli.source.SourceFinder;
import dev.fencelint.report.OptionParser;
import dev.fencelint.report.Options;
import dev.fencelint.rules.Rule;
import dev.fencelint.rules.Rules;
import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Javac;
import dev.fencelint.tests.hosts.Job;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How {@code --fix} and {@code --diff} treat the user's files. */
final class FixFilesTest {
  private static final String BEFORE = "// gr\u00F6\u00DFe\n" + Samples.doubleLoad("A");
  private static final String AFTER =
      BEFORE
          .replace("text.getPlain()", "currentText")
          .replace("    if (", "    String currentText = text.getPlain();\n    if (");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "ISO-8859-1", "UTF-16LE", "UTF-16", "GB18030"})
  void aFileKeepsItsEncoding(Charset charset) throws Exception {
    Path file = Files.writeString(folder.resolve("A.java"), BEFORE, charset);

    Cli run = Cli.run("check", "--fix", "--encoding", charset, file);

    assertThat(file).hasBinaryContent(AFTER.getBytes(charset));
    assertThat(run.err()).contains("made 1 fix in 1 file");
    assertThat(run.exitCode()).isZero();
  }

  @Test
  void aFileInTheWrongEncodingIsLeftAloneAndTheOthersAreFixed() throws Exception {
    Path wrong =
        Files.writeString(
            folder.resolve("B.java"), BEFORE.replace("class A", "class B"), ISO_8859_1);
    byte[] bytes = Files.readAllBytes(wrong);
    Path right = Files.writeString(folder.resolve("A.java"), BEFORE);

    Cli run = Cli.run("check", "--fix", folder);

    assertThat(wrong).hasBinaryContent(bytes);
    assertThat(Files.readString(right)).isEqualTo(AFTER);
    assertThat(run.err()).contains("B.java is not fixed, because it is not valid UTF-8");
    assertThat(run.exitCode()).isEqualTo(2);
  }

  @Test
  void aFileThatWouldComeBackInAnotherByteOrderIsLeftAlone() throws Exception {
    byte[] bytes = ("\uFEFF" + BEFORE).getBytes(Charset.forName("UTF-16LE"));
    Path file = Files.write(folder.resolve("A.java"), bytes);

    Cli run = Cli.run("check", "--fix", "--encoding=UTF-16", file);

    assertThat(file).hasBinaryContent(bytes);
    assertThat(run.err()).contains("would change other bytes");
    assertThat(run.exitCode()).isEqualTo(2);
  }

  @Test
  void aFileWithSyntaxErrorsIsLeftAlone() throws Exception {
    Path file = Files.writeString(folder.resolve("A.java"), BEFORE + "class {");

    assertThat(Cli.run("check", "--fix", file).err()).contains("because it has syntax errors");
    assertThat(Files.readString(file)).isEqualTo(BEFORE + "class {");
  }

  @Test
  void anArchiveIsLeftAlone() throws Exception {
    Path archive = Samples.zip(folder.resolve("sources.zip"), "p/A.java", BEFORE);
    byte[] bytes = Files.readAllBytes(archive);

    assertThat(Cli.run("check", "--fix", archive).err()).contains("it is in an archive");
    assertThat(archive).hasBinaryContent(bytes);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aFileIsReplacedAndNeverWrittenInPlace() throws Exception {
    Path links = Files.createDirectory(folder.resolve("links"));
    Path file = Files.writeString(folder.resolve("A.java"), BEFORE);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-----"));
    Path oldInode = Files.createLink(links.resolve("old"), file);
    Path symlink = Files.createSymbolicLink(links.resolve("A.java"), file);

    Cli.run("check", "--fix", symlink);

    assertThat(Files.readString(file)).isEqualTo(AFTER);
    assertThat(Files.readString(oldInode)).isEqualTo(BEFORE);
    assertThat(symlink).isSymbolicLink();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rwxr-----");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("A.java", "links");
  }

  @Test
  void aFileThatChangesDuringTheRunKeepsTheChange() throws Exception {
    Path file = Files.writeString(folder.resolve("A.java"), BEFORE);
    List<SourceFile> files = SourceFinder.find(List.of(file), UTF_8);
    Options options =
        OptionParser.parse("--", List.of(), Rules.all().stream().map(Rule::info).toList());
    FixRun.Checker checker =
        texts -> new SourceCheck(options, List.of(), (done, all) -> {}).run(texts);
    FixRun run = new FixRun(files, UTF_8, checker);
    Results drafted = run.draft(checker.check(files));
    Files.writeString(file, BEFORE + "// newer");

    assertThat(run.save(drafted).findings()).hasSize(1);

    assertThat(Files.readString(file)).isEqualTo(BEFORE + "// newer");
    assertThat(run.drafts().refusals()).singleElement().asString().contains("it changed");
  }

  @Test
  void whatIsNotReportedIsNotFixed() throws Exception {
    String suppressed = BEFORE.replace("class A", "@SuppressWarnings(\"fencelint\") class B");
    Path quiet = Files.writeString(folder.resolve("B.java"), suppressed);
    Path accepted = Files.writeString(folder.resolve("A.java"), BEFORE);
    Path baseline = folder.resolve("baseline.txt");
    Cli.run("check", "--write-baseline", baseline, folder);

    assertThat(Cli.run("check", "--fix", "--baseline", baseline, folder).exitCode()).isZero();
    assertThat(Files.readString(quiet)).isEqualTo(suppressed);
    assertThat(Files.readString(accepted)).isEqualTo(BEFORE);
  }

  @Test
  void theDiffIsWhatFixWouldDo() throws Exception {
    Path file = Files.writeString(folder.resolve("A.java"), BEFORE);

    Cli run = Cli.run("check", "--diff", file);

    assertThat(Files.readString(file)).isEqualTo(BEFORE);
    assertThat(
            UnifiedDiffUtils.parseUnifiedDiff(run.out().lines().toList())
                .applyTo(BEFORE.lines().toList()))
        .isEqualTo(AFTER.lines().toList());
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(Cli.run("check", "--diff", "--fix", file).err())
        .contains("--diff does not go with --fix");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                  | import java.lang.invoke.VarHandle;~~class
          package p; // mine~                 | // mine~~import java.lang.invoke.VarHandle;~class
          import java.io.File;~import java.util.*;~ | File;~import java.lang.invoke.VarHandle;~import java.util
          import org.w3c.dom.Text;~~import java.util.*;~ | Text;~~import java.lang.invoke.VarHandle;~import java.util
          import static java.lang.Math.*;~    | Math.*;~~import java.lang.invoke.VarHandle;~class
          import java.lang.invoke.*;~         | invoke.*;~class
          class VarHandle {}~                 | ~    java.lang.invoke.VarHandle.storeStoreFence();~
          """)
  void aFenceBringsItsImport(String header, String expected, @TempDir Path classes)
      throws Exception {
    Path file =
        Files.writeString(folder.resolve("A.java"), header.replace('~', '\n') + Samples.SEQLOCK);

    assertThat(Cli.run("check", "--fix", file).exitCode()).isZero();

    assertThat(Files.readString(file)).contains("storeStoreFence()", expected.replace('~', '\n'));
    Javac.assertCompiles(Job.of(file), classes);
  }
}
