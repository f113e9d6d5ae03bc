package dev.fencelint.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LitmusCommandTest {
  private static final String REREAD = "x.set(1) || r0=x.get(); r1=x.get()";
  private static final String MESSAGE =
      "d.set(1); x.setRelease(1) || r0=x.getAcquire(); r1=d.get()";

  private record Result(int exitCode, String out, String err) {}

  @TempDir Path folder;

  @Test
  void printsAnAllowedExecution() throws Exception {
    String expected =
        """
        allowed by the spec model: r0=1 & r1=0

        Thread 0    | Thread 1
        ------------+-----------------------
        a: x.set(1) | b: r0=x.get()
           writes 1 |    reads 1 from a
                    | c: r1=x.get()
                    |    reads the initial 0
        """;

    assertThat(litmus(REREAD, "r0=1 & r1=0")).isEqualTo(new Result(0, expected, ""));
  }

  @Test
  void saysWhyAnOutcomeIsForbidden() throws Exception {
    Result result = litmus("--model", "cumulative", MESSAGE, "r0=1 & r1=0");

    assertThat(result.exitCode()).isZero();
    assertThat(result.out())
        .startsWith("forbidden by the cumulative model: r0=1 & r1=0\n")
        .containsIgnoringWhitespaces("This one breaks coherence")
        .endsWith("b synchronises with c\n");
    assertThat(litmus(REREAD, "r0=2").out()).contains("No coherent order of the writes");
  }

  @Test
  void writesOtherFormats() throws Exception {
    assertThat(litmus("--format", "svg", REREAD, "r0=1").out()).contains("<title>Allowed: r0=1");
    assertThat(litmus("--format", "svg", MESSAGE, "r0=1 & r1=0").out())
        .contains("<title>Forbidden: ");
    assertThat(litmus("--format", "jcstress", REREAD, "r0=1").out()).contains("class TestLitmus");
    assertRefused(litmus("--format", "svg", REREAD, "r0=2"), "nothing to draw");
  }

  @Test
  void refusesBadArguments() throws Exception {
    assertRefused(litmus("x.set(1) | x.get()", "x=1"), "threads, column 10: expected ';' or '||'");
    assertRefused(litmus("x.set(1);".repeat(33), "x=1"), "the test is too large: it has 33");
    assertRefused(litmus(REREAD), "give THREADS and OUTCOME");
    assertRefused(litmus("--batch", "tests.tsv", REREAD), "--batch takes no THREADS");
  }

  @ParameterizedTest
  @CsvSource({"spec, 3", "cumulative, 4"})
  void decidesAWholeTableWithAHeader(String model, int column) throws Exception {
    Path table = Path.of("../../test-data/litmus.tsv");
    List<String> expected =
        Files.readAllLines(table).stream()
            .skip(1)
            .map(line -> line.split("\t", -1))
            .map(fields -> fields[0] + "\t" + fields[column])
            .toList();

    Result result = litmus("--model", model, "--batch", table.toString());

    assertThat(result.out().lines()).containsExactlyElementsOf(expected);
    assertThat(result.exitCode()).isZero();
  }

  @Test
  void readsABatchAsWindowsAndSpreadsheetsSaveIt() throws Exception {
    Result result =
        batch("\uFEFFone\tx.set(1)\tx=1\t\r\n\r\n\t\t\r\ntwo\t\"x.compareAndSet(0,1)\"\tx=0");

    assertThat(result).isEqualTo(new Result(0, "one\tallowed\ntwo\tforbidden\n", ""));
  }

  @Test
  void namesEachBadLineAndDecidesTheRest() throws Exception {
    Result result =
        batch(
            String.join(
                "\n",
                "spaces x.set(1) x=1",
                "",
                "typo\tx.sat(1)\tx=1",
                "split\tr0=x.get()\tr0=0\t& x=1",
                "\tx.set(1)\tx=1",
                "big\t" + "x.set(1);".repeat(33) + "\tx=1",
                "good\tx.set(1)\tx=1"));

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.out()).isEqualTo("good\tallowed\n");
    assertThat(result.err().replace("fencelint: " + folder.resolve("tests.tsv"), ""))
        .isEqualTo(
            """
            :1: expected name<TAB>threads<TAB>outcome, found no tab
            :3: threads, column 3: VarHandle has no access or fence 'sat'
            :4: expected name<TAB>threads<TAB>outcome, found 4 fields
            :5: the test has no name
            :6: the test is too large: it has 33 instructions, and the limit is 32
            """);
  }

  @Test
  void refusesAFileThatHoldsNoTests() throws Exception {
    Path wide = Files.writeString(folder.resolve("wide.tsv"), "one\tx.set(1)\tx=1", UTF_16);

    assertRefused(batch("\n"), "has no tests");
    assertRefused(batch("outcome\tthreads\tname\n"), ":1: the first columns must be name, ");
    assertRefused(litmus("--batch", wide.toString()), "is not UTF-8 text");
    assertRefused(litmus("--batch", folder.resolve("absent").toString()), "does not exist");
    assertRefused(litmus("--batch", folder.toString()), "cannot read");
  }

  private static void assertRefused(Result result, String message) {
    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains(message).hasLineCount(1);
  }

  private Result batch(String text) throws Exception {
    return litmus("--batch", Files.writeString(folder.resolve("tests.tsv"), text).toString());
  }

  private static Result litmus(String... arguments) throws InterruptedException {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] command =
        Stream.concat(Stream.of("litmus"), Stream.of(arguments)).toArray(String[]::new);
    int exitCode = Main.run(new PrintWriter(out), new PrintWriter(err), command);
    return new Result(
        exitCode, out.toString().replace("\r\n", "\n"), err.toString().replace("\r\n", "\n"));
  }
}
