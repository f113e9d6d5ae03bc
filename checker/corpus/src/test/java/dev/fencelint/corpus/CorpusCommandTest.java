package dev.fencelint.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** Runs on a source that is already in the cache, so nothing is downloaded. */
final class CorpusCommandTest {
  private static final String RELEASES = "source\tfile\tfrom\tlines\trule\tsize\tstatus\n";
  private static final String SPIN =
      """
      class Gate {
        boolean open;
        void await() {
          while (!open) {}
        }
      }
      """;

  @TempDir Path folder;
  private Path source;
  private Path list;
  private String output = "";

  @BeforeEach
  void listOneJudgedFinding() throws IOException {
    source = Files.createDirectories(folder.resolve("g_a_1/p")).resolve("Gate.java");
    list = folder.resolve("findings.tsv");
    Files.writeString(source, SPIN);
    Files.writeString(
        folder.resolve("projects.tsv"), "source\tcode_lines\tsize\ng:a:1\t6\tlarge\n");
    Files.writeString(folder.resolve("releases.tsv"), RELEASES);
    Entry.tableIn(folder).write(List.of());

    assertThat(run("--update")).isEqualTo(1);
    assertThat(output).contains("no verdict: " + source + ":4: [PlainSpinLoop]");
    Files.writeString(list, Files.readString(list).strip() + "\treal\tnothing orders it\n");
  }

  @Test
  void passesOnceEachFindingIsJudged() {
    assertThat(run()).isZero();
    assertThat(output).contains("in all: 1 real, 0 false, 0 with no verdict");
  }

  @Test
  void aVerdictNeedsAReason() throws IOException {
    edit(list, "\tnothing orders it", "");
    assertThat(run()).isEqualTo(1);
  }

  @Test
  void aVerdictOutlastsMovedLinesAndChangedCode() throws IOException {
    edit(source, "class", "\n\nclass");
    assertThat(run("--update")).isZero();
    edit(source, "open", "up");
    assertThat(run("--update")).isZero();
    assertThat(list).content().contains("p/Gate.java\t6\t").endsWith("real\tnothing orders it\n");
  }

  @Test
  void oneVerdictServesOneFinding() throws IOException {
    edit(source, "{}", "{} while (open) {}");
    assertThat(run()).isEqualTo(1);
    assertThat(output).contains("1 real, 0 false, 1 with no verdict");
  }

  @Test
  void aFindingThatIsGoneFailsUntilTheListIsRewritten() throws IOException {
    String other = "other:b:2\tB.java\t1\tMissingAcquire\tx\tfalse\tconfined\n";
    Files.writeString(list, Files.readString(list) + other);
    edit(source, "boolean", "volatile boolean");

    assertThat(run()).isEqualTo(1);
    assertThat(output).contains("gone: ", "real: nothing orders it");
    assertThat(run("--update")).isZero();
    assertThat(list).content().hasLineCount(2).endsWith(other);
  }

  @Test
  void codeThatWasNotAnalysedFailsAndLosesNoVerdict() throws IOException {
    String before = Files.readString(list);
    Files.writeString(source, "not Java");
    assertThat(run("--update")).isEqualTo(1);
    assertThat(output).contains("not analysed: ");
    assertThat(list).hasContent(before);
  }

  @Test
  void aKnownBugNeedsAFindingOfItsRuleInItsLines() throws IOException {
    assertThat(runWithBug("void await(\t2\tPlainSpinLoop")).isZero();
    assertThat(runWithBug("void await(\t1\tPlainSpinLoop")).isEqualTo(1);
    assertThat(runWithBug("void await(\t2\tMissingAcquire")).isEqualTo(1);
    assertThat(runWithBug("void gone(\t9\tPlainSpinLoop")).isEqualTo(1);
    assertThat(output).contains("missed: ", "known bugs found: 0 of 1");
  }

  @Test
  void readsTheListAsASpreadsheetSavesIt() throws IOException {
    Files.writeString(list, "\uFEFF" + Files.readString(list).replace("\n", "\r\n") + "\r\n");
    assertThat(run()).isZero();
  }

  @Test
  void refusesAnUnknownVerdictAndAnEmptyChoice() throws IOException {
    assertThat(run("--small")).isEqualTo(2);
    assertThat(run("nonesuch")).isEqualTo(2);
    edit(list, "real", "maybe");
    assertThat(run("--update")).isEqualTo(2);
    assertThat(output).contains("findings.tsv:2: a verdict is 'real' or 'false'");
  }

  private int runWithBug(String cells) throws IOException {
    Files.writeString(folder.resolve("releases.tsv"), RELEASES + "g:a:1\tp/Gate.java\t" + cells);
    return run();
  }

  private static void edit(Path file, String from, String to) throws IOException {
    Files.writeString(file, Files.readString(file).replace(from, to));
  }

  private int run(String... arguments) {
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text, true);
    Stream<String> folders = Stream.of("--data=" + folder, "--cache=" + folder);
    int exitCode =
        new CommandLine(new CorpusCommand())
            .setOut(out)
            .setErr(out)
            .execute(Stream.concat(folders, Stream.of(arguments)).toArray(String[]::new));
    output = text.toString();
    return exitCode;
  }
}
