package dev.fencelint.cli.lsp;

import dev.fencelint.report.Fix;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SnippetTextEdit;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** The quick fixes of a checked document. */
final class Actions {
  private final Checked checked;
  private final boolean versioned;
  private final Positions positions;

  /** With a version in each edit, the editor can refuse one that the text has moved on from. */
  Actions(Checked checked, boolean versioned) {
    this.checked = checked;
    this.versioned = versioned;
    this.positions = new Positions(checked.document().text());
  }

  /** The fixes of the findings in the range, then the ways to suppress them. */
  List<CodeAction> at(Range range) {
    List<CodeAction> fixes = new ArrayList<>();
    List<CodeAction> suppressions = new ArrayList<>();
    for (Checked.Problem problem : checked.problemsAt(range)) {
      problem.finding().fix().ifPresent(fix -> fixes.add(action(problem, fix)));
      for (Fix fix : problem.suppressions()) {
        CodeAction action = action(problem, fix);
        if (suppressions.stream().noneMatch(other -> other.getEdit().equals(action.getEdit()))) {
          suppressions.add(action);
        }
      }
    }
    fixes.forEach(fix -> fix.setIsPreferred(true));
    fixes.addAll(suppressions);
    return fixes;
  }

  private CodeAction action(Checked.Problem problem, Fix fix) {
    String words = fix.description();
    CodeAction action = new CodeAction(Character.toUpperCase(words.charAt(0)) + words.substring(1));
    action.setKind(CodeActionKind.QuickFix);
    action.setDiagnostics(List.of(problem.diagnostic()));
    action.setEdit(edit(fix));
    return action;
  }

  private WorkspaceEdit edit(Fix fix) {
    Document document = checked.document();
    List<TextEdit> edits =
        fix.edits().stream()
            .map(
                edit -> new TextEdit(positions.range(edit.start(), edit.end()), edit.replacement()))
            .toList();
    if (!versioned) {
      return new WorkspaceEdit(Map.of(document.uri(), edits));
    }
    TextDocumentEdit change =
        new TextDocumentEdit(
            new VersionedTextDocumentIdentifier(document.uri(), document.version()),
            edits.stream().map(Either::<TextEdit, SnippetTextEdit>forLeft).toList());
    WorkspaceEdit edit = new WorkspaceEdit(List.of(Either.forLeft(change)));
    // LSP4J would also send an empty map, which an editor may take for the whole edit.
    edit.setChanges(null);
    return edit;
  }
}
