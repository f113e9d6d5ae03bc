package dev.fencelint.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Projects commit these files, so what is pinned here must hold in every later release. */
final class BaselineFormatTest {
  private static final RuleInfo RULE = new RuleInfo("StaleRead", "", Profile.DEFAULT);
  private static final Baseline.Entry FIRST =
      new Baseline.Entry("a|b/A.java", new Signature("A.<init>", "StaleRead", "x||y"));
  private static final Baseline.Entry SECOND =
      new Baseline.Entry("my src/B.java", new Signature("B.get", "StaleRead", "v.get()"));
  private static final String TEXT =
      """
      fencelint baseline 2
      a%7Cb/A.java | A.<init> | StaleRead | x||y
      my src/B.java | B.get | StaleRead | v.get()
      my src/B.java | B.get | StaleRead | v.get()
      """;

  @TempDir Path folder;

  @Test
  void isWrittenSortedWithALineForEachFinding() {
    assertThat(new Baseline(folder.resolve("b"), List.of(SECOND, FIRST, SECOND)).text())
        .isEqualTo(TEXT);
  }

  @Test
  void isReadAsEditorsAndGitSaveIt() throws Exception {
    for (String text :
        List.of(
            TEXT,
            TEXT.strip(),
            "\uFEFF" + TEXT.replace("\n", "\r\n"),
            TEXT.replace(" | ", "\t|   "),
            "# ours\n" + TEXT.replace("\n", "  \n\n# reviewed\n"))) {
      assertThat(read(text).entries()).containsExactly(FIRST, SECOND, SECOND);
    }
  }

  @Test
  void entriesOfFormat1AreReadWholeAndStayMarkedWhenWritten() throws Exception {
    Baseline old = read(TEXT.replace("baseline 2", "baseline 1"));

    assertThat(old.entries())
        .allMatch(Baseline.Entry::format1)
        .map(entry -> new Baseline.Entry(entry.path(), entry.signature()))
        .containsExactly(FIRST, SECOND, SECOND);
    assertThat(old.text()).isEqualTo(TEXT.replace("StaleRead", "StaleRead/1"));
    assertThat(read(old.text()).entries()).isEqualTo(old.entries());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          class A {}                             ; :1: not a baseline
          fencelint baseline 3                   ; :1: this baseline's format needs a newer Fencelint
          fencelint baseline 1~A.java | A.get    ; :2: expected PATH | DECLARATION | RULE | CODE
          fencelint baseline 1~<<<<<<< HEAD      ; :2: an unresolved merge conflict
          """)
  void anythingElseIsRefusedWithItsLine(String lines, String complaint) {
    assertThatExceptionOfType(InvalidOptionException.class)
        .isThrownBy(() -> read(lines.replace('~', '\n')))
        .withMessageContaining("baseline.txt" + complaint);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "V.set(this, new Node(\"a // b\", '\"'))",
        "V\r\n\t.set( this ,new\n   Node (\"a // b\",'\"') )",
        "V.set(/* \"owner */ this, // it's\n new/**/Node(\"a // b\", '\"'))"
      })
  void aSignatureIgnoresLayoutAndComments(String source) {
    assertThat(Signature.of("A.m", RULE, source).code())
        .isEqualTo("V.set(this,new Node(\"a // b\",'\"'))");
  }

  @Test
  void aSignatureKeepsOnlyTheStartOfLongCode() {
    String source = "f(\"" + "\\n".repeat(50_000) + "\"" + " /* gap */".repeat(50_000) + ")";
    assertThat(Signature.of("A.m", RULE, source).code()).hasSize(120).startsWith("f(\"\\n");
  }

  @Test
  void aFingerprintsDigestIsFixed() {
    assertThat(new Identity.Fingerprint(SECOND.signature(), 2).digest())
        .isEqualTo("5ff229a3-ac73-3e6a-8a4b-c8ec589b2b56:2");
  }

  private Baseline read(String text) throws Exception {
    return Baseline.read(Files.writeString(folder.resolve("baseline.txt"), text));
  }
}
