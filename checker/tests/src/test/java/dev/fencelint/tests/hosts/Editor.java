package dev.fencelint.tests.hosts;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.WorkspaceFoldersChangeEvent;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.services.LanguageServer;

/** An editor's side of the protocol. Each step waits for the server's answer. */
public final class Editor {
  private static final long TIMEOUT_SECONDS = 60;

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final LanguageServer server;
  private final CompletableFuture<Integer> exitCode;
  private final Map<String, PublishDiagnosticsParams> shown = new HashMap<>();
  private final Map<String, String> texts = new HashMap<>();
  private int version;

  @SuppressWarnings("FutureReturnValueIgnored") // A broken connection shows as a timeout.
  public Editor(
      InputStream in,
      OutputStream out,
      CompletableFuture<Integer> exitCode,
      ClientCapabilities capabilities) {
    Launcher<LanguageServer> launcher =
        Launcher.createLauncher(this, LanguageServer.class, in, out, threads, Function.identity());
    launcher.startListening();
    this.server = launcher.getRemoteProxy();
    this.exitCode = exitCode;
    InitializeParams params = new InitializeParams();
    params.setCapabilities(capabilities);
    answer(server.initialize(params));
  }

  /** Starts {@code fencelint lsp} in a JVM of its own. */
  public static Process launch(Object... options) throws IOException {
    Object[] arguments = Stream.concat(Stream.of("lsp"), Stream.of(options)).toArray();
    return Cli.process(arguments).redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }

  public static Editor of(Process server, ClientCapabilities capabilities) {
    return new Editor(
        server.getInputStream(),
        server.getOutputStream(),
        server.onExit().thenApply(Process::exitValue),
        capabilities);
  }

  public LanguageServer server() {
    return server;
  }

  public void addFolder(Path root) {
    List<WorkspaceFolder> added = List.of(new WorkspaceFolder(uri(root), "root"));
    server
        .getWorkspaceService()
        .didChangeWorkspaceFolders(
            new DidChangeWorkspaceFoldersParams(new WorkspaceFoldersChangeEvent(added, List.of())));
  }

  /** Opens the file with this text, or changes it to that, and returns its diagnostics. */
  public List<Diagnostic> type(Path file, String text) {
    return type(uri(file), text);
  }

  public List<Diagnostic> type(String uri, String text) {
    Integer sent = send(uri, text);
    return await(uri, each -> sent.equals(each.getVersion()) && !isPlaceholder(each));
  }

  /** As {@link #type}, but returns the new version at once. */
  public int send(String uri, String text) {
    version++;
    if (texts.put(uri, text) == null) {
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
    return version;
  }

  public void close(Path file) {
    close(uri(file));
  }

  public void closeAll() {
    List.copyOf(texts.keySet()).forEach(this::close);
  }

  /** Waits until the file shows diagnostics with just these codes. */
  public List<Diagnostic> expect(Path file, String... codes) {
    return await(uri(file), each -> codes(each.getDiagnostics()).equals(List.of(codes)));
  }

  public List<CodeAction> actions(Path file, Range range) {
    CodeActionParams params =
        new CodeActionParams(id(file), range, new CodeActionContext(List.of()));
    return answer(server.getTextDocumentService().codeAction(params)).stream()
        .map(Either::getRight)
        .toList();
  }

  public Hover hover(Path file, Position position) {
    return answer(server.getTextDocumentService().hover(new HoverParams(id(file), position)));
  }

  /** The text that the action would leave. */
  public String applied(Path file, CodeAction action) {
    String text = texts.get(uri(file));
    List<TextEdit> edits =
        action.getEdit().getDocumentChanges() == null
            ? action.getEdit().getChanges().get(uri(file))
            : action.getEdit().getDocumentChanges().get(0).getLeft().getEdits().stream()
                .map(Either::getLeft)
                .toList();
    StringBuilder result = new StringBuilder();
    int done = 0;
    for (TextEdit edit :
        edits.stream()
            .sorted(Comparator.comparing(each -> offset(text, each.getRange().getStart())))
            .toList()) {
      result.append(text, done, offset(text, edit.getRange().getStart())).append(edit.getNewText());
      done = offset(text, edit.getRange().getEnd());
    }
    return result + text.substring(done);
  }

  /** Ends the conversation in the orderly way, and returns the server's exit code. */
  public int quit() {
    answer(server.shutdown());
    server.exit();
    threads.shutdown();
    return answer(exitCode);
  }

  public static List<String> codes(List<Diagnostic> diagnostics) {
    return diagnostics.stream().map(each -> each.getCode().getLeft()).toList();
  }

  /** What an editor would mark. */
  public static String marked(String text, Range range) {
    return text.substring(offset(text, range.getStart()), offset(text, range.getEnd()));
  }

  public static String uri(Path file) {
    return file.toUri().toString();
  }

  @JsonNotification("textDocument/publishDiagnostics")
  public synchronized void show(PublishDiagnosticsParams params) {
    shown.put(params.getUri(), params);
    notifyAll();
  }

  private void close(String uri) {
    texts.remove(uri);
    server
        .getTextDocumentService()
        .didClose(new DidCloseTextDocumentParams(new TextDocumentIdentifier(uri)));
  }

  private synchronized List<Diagnostic> await(
      String uri, Predicate<PublishDiagnosticsParams> wanted) {
    long deadline = System.nanoTime() + SECONDS.toNanos(TIMEOUT_SECONDS);
    try {
      while (!shown.containsKey(uri) || !wanted.test(shown.get(uri))) {
        assertThat(deadline - System.nanoTime())
            .as("%s shows %s", uri, shown.get(uri))
            .isPositive();
        SECONDS.timedWait(this, 1);
      }
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
    return shown.get(uri).getDiagnostics();
  }

  // A busy machine brings these on.
  private static boolean isPlaceholder(PublishDiagnosticsParams params) {
    return params.getDiagnostics().stream()
        .anyMatch(each -> each.getMessage().getLeft().endsWith("still at work"));
  }

  private static int offset(String text, Position position) {
    Matcher lineEnd = Pattern.compile("\r\n|\r|\n").matcher(text);
    int start = 0;
    for (int line = 0; line < position.getLine(); line++) {
      assertThat(lineEnd.find()).as("%s is in the text", position).isTrue();
      start = lineEnd.end();
    }
    assertThat(start + position.getCharacter())
        .as("%s is on its line", position)
        .isLessThanOrEqualTo(lineEnd.find() ? lineEnd.start() : text.length());
    return start + position.getCharacter();
  }

  private static TextDocumentIdentifier id(Path file) {
    return new TextDocumentIdentifier(uri(file));
  }

  private static <T> T answer(CompletableFuture<T> reply) {
    return reply.orTimeout(TIMEOUT_SECONDS, SECONDS).join();
  }
}
