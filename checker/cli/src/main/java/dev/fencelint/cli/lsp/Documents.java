package dev.fencelint.cli.lsp;

import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverCapabilities;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceEditCapabilities;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.jspecify.annotations.Nullable;

/** The protocol's messages about one document. */
final class Documents implements TextDocumentService {
  private final OpenFiles files;
  private final Folders folders;
  private boolean markdown;
  private boolean versionedEdits;

  Documents(OpenFiles files, Folders folders) {
    this.files = files;
    this.folders = folders;
  }

  void adaptTo(Optional<ClientCapabilities> editor) {
    markdown =
        editor
            .map(ClientCapabilities::getTextDocument)
            .map(TextDocumentClientCapabilities::getHover)
            .map(HoverCapabilities::getContentFormat)
            .filter(formats -> formats.contains(MarkupKind.MARKDOWN))
            .isPresent();
    versionedEdits =
        editor
            .map(ClientCapabilities::getWorkspace)
            .map(WorkspaceClientCapabilities::getWorkspaceEdit)
            .map(WorkspaceEditCapabilities::getDocumentChanges)
            .orElse(false);
  }

  @Override
  public void didOpen(DidOpenTextDocumentParams params) {
    TextDocumentItem item = params.getTextDocument();
    if ("java".equalsIgnoreCase(item.getLanguageId()) || item.getUri().endsWith(".java")) {
      Document.pathOf(item.getUri()).ifPresent(folders::changed);
      files.open(new Document(item.getUri(), item.getVersion(), item.getText()));
      // A new file may bring a class that the others were missing.
      Document.pathOf(item.getUri())
          .filter(Files::notExists)
          .ifPresent(unused -> files.recheckAll());
    }
  }

  @Override
  public void didChange(DidChangeTextDocumentParams params) {
    VersionedTextDocumentIdentifier id = params.getTextDocument();
    for (TextDocumentContentChangeEvent whole : params.getContentChanges()) {
      files.change(new Document(id.getUri(), id.getVersion(), whole.getText()));
    }
  }

  @Override
  public void didClose(DidCloseTextDocumentParams params) {
    files.close(params.getTextDocument().getUri());
  }

  @Override
  public void didSave(DidSaveTextDocumentParams params) {
    files.recheckAll();
  }

  @Override
  public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(CodeActionParams params) {
    List<String> kinds = params.getContext().getOnly();
    if (kinds != null && !kinds.contains(CodeActionKind.QuickFix)) {
      return CompletableFuture.completedFuture(List.of());
    }
    boolean versioned = versionedEdits;
    return whenChecked(
        params.getTextDocument(),
        checked ->
            new Actions(checked, versioned)
                .at(params.getRange()).stream()
                    .map(Either::<Command, CodeAction>forRight)
                    .toList());
  }

  @Override
  public CompletableFuture<@Nullable Hover> hover(HoverParams params) {
    Hovers hovers = new Hovers(markdown);
    return whenChecked(
        params.getTextDocument(), checked -> hovers.at(checked, params.getPosition()).orElse(null));
  }

  private <T extends @Nullable Object> CompletableFuture<T> whenChecked(
      TextDocumentIdentifier id, Function<Checked, T> reply) {
    Checked notOpen = Checked.empty(new Document(id.getUri(), 0, ""));
    return files
        .answer(id.getUri())
        .orElse(CompletableFuture.completedFuture(notOpen))
        .thenApply(reply);
  }
}
