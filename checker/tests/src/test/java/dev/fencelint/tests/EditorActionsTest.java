package dev.fencelint.tests;

import static dev.fencelint.tests.Samples.RULE;
import static dev.fencelint.tests.Samples.doubleLoad;
import static dev.fencelint.tests.hosts.Editor.codes;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.HoverCapabilities;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceEditCapabilities;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class EditorActionsTest extends EditorSession {
  private static final String BUG = doubleLoad("A");

  @Override
  ClientCapabilities capabilities() {
    WorkspaceEditCapabilities edits = new WorkspaceEditCapabilities();
    edits.setDocumentChanges(true);
    WorkspaceClientCapabilities workspace = new WorkspaceClientCapabilities();
    workspace.setWorkspaceEdit(edits);
    TextDocumentClientCapabilities documents = new TextDocumentClientCapabilities();
    documents.setHover(new HoverCapabilities(List.of(MarkupKind.MARKDOWN), false));
    return new ClientCapabilities(workspace, documents, null);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "/** Doc. */\n  @Deprecated\n  public",
        "int other; public <T>",
        "@SuppressWarnings(\"unchecked\")",
        "@java.lang.SuppressWarnings(value = \"un\" + \"checked\")",
        "@SuppressWarnings({})",
        "@SuppressWarnings({\"a\", \"b\", /* c */})",
        "@SuppressWarnings(value = {\"a\" // why\n})"
      })
  void eachSuppressionSilencesTheFindingAndNothingElse(String modifiers) {
    String text =
        BUG.replace("int length", modifiers + " int length")
            .replace(
                "return text.getPlain().length();",
                "int n = text.getPlain().length(), m = 0; return n;");
    Path file = root.resolve("A.java");
    List<CodeAction> suppressions = suppressions(file, text);
    assertThat(suppressions)
        .extracting(CodeAction::getTitle)
        .containsExactly(
            "Suppress " + RULE + " in the declaration of n",
            "Suppress " + RULE + " in length()",
            "Suppress " + RULE + " in class A");
    for (String result : suppressions.stream().map(each -> editor.applied(file, each)).toList()) {
      assertThat(editor.type(file, result)).as(result).isEmpty();
      assertThat(result).containsOnlyOnce(RULE);
    }
  }

  @Test
  void aSuppressionKeepsTheIndentationAndTheLineEnds() {
    String text = "\uFEFF" + BUG.replace("  ", "\t").replace("\n", "\r\n");
    Path file = root.resolve("A.java");
    assertThat(editor.applied(file, suppressions(file, text).get(0)))
        .isEqualTo(
            text.replace("int length", "@SuppressWarnings(\"" + RULE + "\")\r\n\tint length"));
  }

  @Test
  void anEditNamesTheVersionThatItIsFor() {
    Path file = root.resolve("A.java");
    Range range = editor.type(file, BUG).get(0).getRange();
    int version = editor.send(file.toUri().toString(), BUG + "\n");
    assertThat(editor.actions(file, range))
        .isNotEmpty()
        .map(each -> each.getEdit().getDocumentChanges().get(0).getLeft().getTextDocument())
        .allMatch(document -> document.getVersion() == version);
  }

  @Test
  void hoverExplainsTheFinding() {
    Path file = root.resolve("A.java");
    Range range = editor.type(file, BUG).get(0).getRange();
    MarkupContent shown = editor.hover(file, range.getStart()).getContents().getRight();
    assertThat(shown.getKind()).isEqualTo(MarkupKind.MARKDOWN);
    assertThat(shown.getValue()).contains(RULE, "```text\n", "Load once into a local");
  }

  @Test
  void thereIsNothingAwayFromAFindingOrInAClosedFile() {
    Path file = root.resolve("A.java");
    Range finding = editor.type(file, BUG).get(0).getRange();
    for (Position away : List.of(new Position(0, 0), new Position(999, 999))) {
      assertThat(editor.hover(file, away)).isNull();
      assertThat(editor.actions(file, new Range(away, away))).isEmpty();
    }
    editor.close(file);
    assertThat(editor.hover(file, finding.getStart())).isNull();
    assertThat(editor.actions(file, finding)).isEmpty();
  }

  private List<CodeAction> suppressions(Path file, String text) {
    List<Diagnostic> shown = editor.type(file, text);
    assertThat(codes(shown)).containsExactly(RULE);
    return editor.actions(file, shown.get(0).getRange()).stream()
        .filter(action -> action.getTitle().startsWith("Suppress"))
        .toList();
  }
}
