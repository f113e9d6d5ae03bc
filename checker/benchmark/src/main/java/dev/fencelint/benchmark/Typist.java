package dev.fencelint.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.services.LanguageServer;

/** An editor with one file open, which waits for the diagnostics of each edit. */
public final class Typist {
  private static final int PATIENCE_MINUTES = 2;

  private final BlockingQueue<PublishDiagnosticsParams> published = new LinkedBlockingQueue<>();
  private final LanguageServer server;
  private final String uri;
  private int version;

  @SuppressWarnings("FutureReturnValueIgnored") // A broken connection shows as a timeout.
  Typist(Process process, Path workspace, Path file) {
    Launcher<LanguageServer> launcher =
        Launcher.createLauncher(
            this, LanguageServer.class, process.getInputStream(), process.getOutputStream());
    launcher.startListening();
    server = launcher.getRemoteProxy();
    uri = file.toUri().toString();
    InitializeParams params = new InitializeParams();
    params.setCapabilities(new ClientCapabilities());
    params.setWorkspaceFolders(List.of(new WorkspaceFolder(workspace.toUri().toString(), "root")));
    server.initialize(params).orTimeout(PATIENCE_MINUTES, TimeUnit.MINUTES).join();
  }

  /** Returns the milliseconds from sending the text to receiving its diagnostics. */
  double type(String text) throws IOException, InterruptedException {
    long start = System.nanoTime();
    if (++version == 1) {
      TextDocumentItem item = new TextDocumentItem(uri, "java", version, text);
      server.getTextDocumentService().didOpen(new DidOpenTextDocumentParams(item));
    } else {
      server
          .getTextDocumentService()
          .didChange(
              new DidChangeTextDocumentParams(
                  new VersionedTextDocumentIdentifier(uri, version),
                  List.of(new TextDocumentContentChangeEvent(text))));
    }
    PublishDiagnosticsParams answer;
    do {
      answer = published.poll(PATIENCE_MINUTES, TimeUnit.MINUTES);
      if (answer == null) {
        throw new IOException("the language server did not check edit " + version);
      }
    } while (answer.getVersion() != version || !isChecked(answer));
    return (System.nanoTime() - start) / 1e6;
  }

  @JsonNotification("textDocument/publishDiagnostics")
  public void show(PublishDiagnosticsParams params) {
    published.add(params);
  }

  private static boolean isChecked(PublishDiagnosticsParams answer) {
    return answer.getDiagnostics().stream()
        .noneMatch(each -> each.getMessage().getLeft().contains("has not checked"));
  }
}
