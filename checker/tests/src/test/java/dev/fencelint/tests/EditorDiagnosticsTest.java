package dev.fencelint.tests;

import static dev.fencelint.tests.Samples.READER;
import static dev.fencelint.tests.Samples.RULE;
import static dev.fencelint.tests.Samples.box;
import static dev.fencelint.tests.Samples.doubleLoad;
import static dev.fencelint.tests.Samples.write;
import static dev.fencelint.tests.hosts.Editor.codes;
import static dev.fencelint.tests.hosts.Editor.marked;
import static dev.fencelint.tests.hosts.Editor.uri;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Editor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.FileChangeType;
import org.eclipse.lsp4j.FileEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

final class EditorDiagnosticsTest extends EditorSession {
  private static final String BUG = doubleLoad("A");
  private static final String FOREIGN_READER =
      READER.replace("package p;", "package q; import p.Box;");

  @Test
  void unsavedTextIsCheckedAsItChanges() {
    Path file = root.resolve("not/saved/A.java");
    assertThat(codes(editor.type(file, BUG))).containsExactly(RULE);
    assertThat(editor.type(file, BUG.replace("getPlain", "get"))).isEmpty();
    assertThat(codes(editor.type(file, BUG))).containsExactly(RULE);
    editor.close(file);
    editor.expect(file);
  }

  @Test
  void aBufferWithoutAFileIsChecked() {
    assertThat(codes(editor.type("untitled:Untitled-1", BUG))).containsExactly(RULE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"package \u00e9t\u00e9.\u4e2d;", "", "package p; import p.Other;"})
  void theNamesNeedNotMatchThePath(String header) {
    String text =
        BUG.replace("package p;", header).replace("int length", "Other other; int length");
    assertThat(codes(editor.type(root.resolve("p/Other.java"), text))).containsExactly(RULE);
  }

  @Test
  void aBurstOfEditsEndsWithTheLastOnesDiagnostics() {
    Path file = root.resolve("A.java");
    for (int lines = 0; lines < 200; lines++) {
      editor.send(uri(file), "\n".repeat(lines) + BUG);
    }
    String last = "\n".repeat(200) + BUG;
    assertThat(marked(last, editor.type(file, last).get(0).getRange()))
        .isEqualTo("text.getPlain()");
  }

  static Stream<String> waysToSave() {
    String wide = BUG.replace("return text", "/* \uD83D\uDE00\u00e9\t*/ return text");
    return Stream.of(
        wide,
        wide.replace("\n", "\r\n"),
        wide.replace("\n", "\r"),
        "\uFEFF" + wide,
        "\uFEFF" + wide.replace("\n", " "),
        wide.replace("class", "/* \u2028 \u0085 \f */ \\u0063lass"));
  }

  @ParameterizedTest
  @MethodSource("waysToSave")
  void rangesMarkTheRightText(String text) {
    Diagnostic finding = editor.type(root.resolve("a b/A.java"), text).get(0);
    assertThat(marked(text, finding.getRange())).isEqualTo("text.getPlain()");
    assertThat(finding.getRelatedInformation())
        .map(note -> marked(text, note.getLocation().getRange()))
        .contains("text.getPlain()", "text.set(value)");
  }

  @Test
  void halfTypedTextKeepsItsFindingsAndSaysThatItIsIncomplete() {
    String text = BUG.replace("text.set(value); }", "text.set(value); } void next() { text. }");
    List<Diagnostic> shown = editor.type(root.resolve("A.java"), text);
    assertThat(codes(shown)).containsExactly(RULE, NOT_ANALYSED);
    assertThat(marked(text, shown.get(1).getRange())).contains("void next()");
  }

  @Test
  void noTruncationLooksCleanOrBreaksTheServer() {
    String text = box("get");
    Random random = new Random(1);
    int body = text.indexOf('{');
    for (int round = 0; round < 25; round++) {
      String typed = text.substring(0, body + random.nextInt(text.lastIndexOf('}') - body));
      List<Diagnostic> shown = editor.type(root.resolve("Box.java"), typed);
      assertThat(codes(shown)).as(typed).contains(NOT_ANALYSED);
      shown.forEach(each -> assertThat(marked(typed, each.getRange())).as(typed).isNotEmpty());
      assertThat(shown).noneMatch(each -> message(each).contains("internal error"));
    }
  }

  @Test
  void aSkippedMethodAndAnOversizedFileShowAsNotAnalysed() {
    String twice = "class A {}\nclass A { void m() { Thread.yield(); } }\n";
    assertThat(editor.type(root.resolve("A.java"), twice))
        .singleElement()
        .satisfies(shown -> assertThat(message(shown)).startsWith("Fencelint skipped"));
    assertThat(editor.type(root.resolve("B.java"), "class B {}\n" + " ".repeat(17 << 20)))
        .singleElement()
        .satisfies(shown -> assertThat(message(shown)).contains("limit of 16 MiB"));
  }

  @Test
  void editingAnAccessorUpdatesItsUsersUntilTheEditIsDiscarded() throws IOException {
    Path box = write(root.resolve("p/Box.java"), box("getVolatile"));
    Path reader = root.resolve("p/Reader.java");
    assertThat(editor.type(reader, READER)).isEmpty();

    String unsaved = "\r\n// \uD83D\uDE00\r\n" + box("get");
    editor.type(box, unsaved);
    assertThat(editor.expect(reader, RULE).get(0).getRelatedInformation())
        .filteredOn(note -> note.getLocation().getUri().equals(uri(box)))
        .map(note -> marked(unsaved, note.getLocation().getRange()))
        .contains("TEXT.get(this)");

    editor.close(box);
    editor.expect(reader);
  }

  @Test
  void anAccessorThatWasNeverSavedCounts() {
    Path reader = root.resolve("p/Reader.java");
    assertThat(editor.type(reader, READER)).isEmpty();
    editor.type(root.resolve("p/Box.java"), box("get"));
    editor.expect(reader, RULE);
  }

  @Test
  void anAccessorOpenedThroughALinkIsTheSameFile() throws IOException {
    write(root.resolve("p/Box.java"), box("getVolatile"));
    Path reader = root.resolve("p/Reader.java");
    assertThat(editor.type(reader, READER)).isEmpty();
    editor.type(
        Files.createSymbolicLink(root.resolve("link"), root.resolve("p")).resolve("Box.java"),
        box("get"));
    editor.expect(reader, RULE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"app/src/p", "lib/src/main/java/p"})
  void classesAreFoundUnderAnySourceRoot(String folder) throws IOException {
    write(root.resolve(folder).resolve("Box.java"), publicBox("get"));
    editor.addFolder(root);
    assertThat(codes(editor.type(root.resolve("app/src/q/Reader.java"), FOREIGN_READER)))
        .containsExactly(RULE);
  }

  @Test
  void aFileOutsideTheWorkspaceSeesItsOwnSourceRoot(@TempDir Path outside) throws IOException {
    write(outside.resolve("p/Box.java"), publicBox("get"));
    assertThat(codes(editor.type(outside.resolve("q/Reader.java"), FOREIGN_READER)))
        .containsExactly(RULE);
  }

  @Test
  void ofTwoClassesWithOneNameTheNearerCounts() throws IOException {
    write(root.resolve("a/main/p/Box.java"), box("getVolatile"));
    write(root.resolve("b/main/p/Box.java"), box("get"));
    editor.addFolder(root);
    assertThat(editor.type(root.resolve("a/test/p/Reader.java"), READER)).isEmpty();
    assertThat(codes(editor.type(root.resolve("b/test/p/Reader.java"), READER)))
        .containsExactly(RULE);
  }

  @Test
  void aFileThatAppearsOnDiskIsPickedUp() throws IOException {
    Path reader = root.resolve("app/q/Reader.java");
    assertThat(editor.type(reader, FOREIGN_READER)).isEmpty();
    Path box = write(root.resolve("lib/p/Box.java"), publicBox("get"));
    FileEvent created = new FileEvent(uri(box), FileChangeType.Created);
    editor
        .server()
        .getWorkspaceService()
        .didChangeWatchedFiles(new DidChangeWatchedFilesParams(List.of(created)));
    editor.expect(reader, RULE);
  }

  @Test
  void sourcesOfTheJdkSeeTheirPackage() throws IOException {
    String inJdk = "package java.util.concurrent;";
    write(root.resolve("Box.java"), box("get").replace("package p;", inJdk));
    assertThat(codes(editor.type(root.resolve("Reader.java"), READER.replace("package p;", inJdk))))
        .containsExactly(RULE);
  }

  @Test
  void theNearestConfigFileApplies() throws IOException {
    Path file = root.resolve("src/p/A.java");
    Path config = write(root.resolve("fencelint.conf"), "severity=error");
    assertThat(editor.type(file, BUG))
        .extracting(Diagnostic::getSeverity)
        .containsExactly(DiagnosticSeverity.Error);

    write(config, "exclude=src/p");
    save(file);
    editor.expect(file);

    write(config, "severity=DoubleRelaxedLod:off");
    save(file);
    assertThat(message(editor.expect(file, NOT_ANALYSED).get(0)))
        .contains("fencelint.conf:1", "'" + RULE + "'");
  }

  @Test
  void aBaselineOfTheCommandLineHidesOnlyWhatItLists() throws Exception {
    Path file = write(root.resolve("p/A.java"), BUG);
    Cli.run("check", "--write-baseline", root.resolve("accepted.txt"), root);
    write(root.resolve("fencelint.conf"), "baseline=accepted.txt");
    assertThat(editor.type(file, "\n\n" + BUG)).isEmpty();
    assertThat(codes(editor.type(file, BUG.replace("int length", "int size"))))
        .containsExactly(RULE);
  }

  @Test
  void anEditorWithoutVersionedEditsOrMarkdownIsServedToo() {
    Path file = root.resolve("A.java");
    Diagnostic finding = editor.type(file, BUG).get(0);
    assertThat(
            editor.hover(file, finding.getRange().getStart()).getContents().getRight().getValue())
        .startsWith(RULE)
        .doesNotContain("```");
    CodeAction first = editor.actions(file, finding.getRange()).get(0);
    assertThat(first.getEdit().getDocumentChanges()).isNull();
    assertThat(editor.type(file, editor.applied(file, first))).isEmpty();
  }

  @Test
  void anUnusedSuppressionIsMarked() {
    String text = "@SuppressWarnings(\"fencelint\") class A {}";
    List<Diagnostic> shown = editor.type(root.resolve("A.java"), text);
    assertThat(Editor.codes(shown)).containsExactly("UnusedSuppression");
    assertThat(marked(text, shown.get(0).getRange())).isEqualTo("\"fencelint\"");
  }

  private void save(Path file) {
    editor
        .server()
        .getTextDocumentService()
        .didSave(new DidSaveTextDocumentParams(new TextDocumentIdentifier(uri(file))));
  }

  private static String publicBox(String read) {
    return box(read)
        .replace("class Box", "public class Box")
        .replace("String peek", "public String peek");
  }

  private static String message(Diagnostic diagnostic) {
    return diagnostic.getMessage().getLeft();
  }
}
