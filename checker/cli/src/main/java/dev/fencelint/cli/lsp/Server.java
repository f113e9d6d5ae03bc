package dev.fencelint.cli.lsp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.fencelint.cli.check.SourceCheck;
import dev.fencelint.report.ConfigFile;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionOptions;
import org.eclipse.lsp4j.DidChangeWatchedFilesCapabilities;
import org.eclipse.lsp4j.DidChangeWatchedFilesRegistrationOptions;
import org.eclipse.lsp4j.FileSystemWatcher;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.WorkspaceFoldersOptions;
import org.eclipse.lsp4j.WorkspaceServerCapabilities;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;

/** One conversation with an editor, from its start to its exit code. */
public final class Server implements LanguageServer {
  private static final long WATCH_MILLIS = 200;

  private final String version;
  private final OpenFiles files;
  private final DocumentCheck check;
  private final Documents documents;
  private final Workspace workspace;
  private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();
  private volatile @Nullable LanguageClient editor;
  private volatile boolean isShutDown;
  private boolean canWatchFiles;

  /** A document that has had no answer within {@code patience} is marked as not checked. */
  public Server(Settings.Lookup settings, Duration patience, String version) {
    Folders folders = new Folders();
    this.version = version;
    this.files = new OpenFiles(patience, diagnostics -> editor().publishDiagnostics(diagnostics));
    this.check = new DocumentCheck(settings, folders);
    this.documents = new Documents(files, folders);
    this.workspace = new Workspace(files, folders);
  }

  /** Returns once the editor says to exit or goes away, even in the middle of a check. */
  public int serve(InputStream in, OutputStream out) {
    ExecutorService threads =
        Executors.newCachedThreadPool(
            job -> new Thread(null, job, "fencelint", SourceCheck.STACK_BYTES));
    Launcher<LanguageClient> launcher =
        LSPLauncher.createServerLauncher(this, in, out, threads, new Lifecycle()::guard);
    editor = launcher.getRemoteProxy();
    Future<Void> listening = launcher.startListening();
    threads.execute(() -> repeat(() -> files.checkNext(check)));
    threads.execute(() -> repeat(this::watch));
    threads.execute(() -> repeat(() -> exitAfter(listening)));
    try {
      return exitCode.join();
    } finally {
      threads.shutdownNow();
    }
  }

  @Override
  public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
    Optional<ClientCapabilities> abilities = Optional.ofNullable(params.getCapabilities());
    documents.adaptTo(abilities);
    canWatchFiles =
        abilities
            .map(ClientCapabilities::getWorkspace)
            .map(WorkspaceClientCapabilities::getDidChangeWatchedFiles)
            .map(DidChangeWatchedFilesCapabilities::getDynamicRegistration)
            .orElse(false);
    workspace.add(roots(params));
    return completedFuture(
        new InitializeResult(capabilities(), new ServerInfo("Fencelint", version)));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Without watchers, saving still rechecks.
  @Override
  public void initialized(InitializedParams params) {
    if (canWatchFiles) {
      List<FileSystemWatcher> watchers =
          Stream.of("**/*.java", "**/" + ConfigFile.NAME)
              .map(glob -> new FileSystemWatcher(Either.forLeft(glob)))
              .toList();
      Registration registration =
          new Registration(
              "sources",
              "workspace/didChangeWatchedFiles",
              new DidChangeWatchedFilesRegistrationOptions(watchers));
      editor().registerCapability(new RegistrationParams(List.of(registration)));
    }
  }

  @Override
  public CompletableFuture<Object> shutdown() {
    isShutDown = true;
    return completedFuture(null);
  }

  /** The protocol sets the codes. */
  @Override
  public void exit() {
    exitCode.complete(isShutDown ? 0 : 1);
  }

  // The default throws, and VS Code sends it whenever a setting changes.
  @Override
  public void setTrace(SetTraceParams params) {}

  @Override
  public TextDocumentService getTextDocumentService() {
    return documents;
  }

  @Override
  public WorkspaceService getWorkspaceService() {
    return workspace;
  }

  private LanguageClient editor() {
    return Objects.requireNonNull(editor);
  }

  @SuppressWarnings("deprecation") // Editors without workspace folders send only the root.
  private static List<WorkspaceFolder> roots(InitializeParams params) {
    if (params.getWorkspaceFolders() != null) {
      return params.getWorkspaceFolders();
    }
    return Stream.ofNullable(params.getRootUri()).map(uri -> new WorkspaceFolder(uri, "")).toList();
  }

  private static ServerCapabilities capabilities() {
    TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
    sync.setOpenClose(true);
    // Each check parses the whole text, so sending only the changes would save little.
    sync.setChange(TextDocumentSyncKind.Full);
    sync.setSave(true);
    WorkspaceFoldersOptions folders = new WorkspaceFoldersOptions();
    folders.setSupported(true);
    folders.setChangeNotifications(true);
    ServerCapabilities capabilities = new ServerCapabilities();
    capabilities.setTextDocumentSync(sync);
    capabilities.setHoverProvider(true);
    capabilities.setCodeActionProvider(new CodeActionOptions(List.of(CodeActionKind.QuickFix)));
    capabilities.setWorkspace(new WorkspaceServerCapabilities(folders));
    return capabilities;
  }

  private void watch() throws InterruptedException {
    Thread.sleep(WATCH_MILLIS);
    files.markOverdue();
  }

  private void exitAfter(Future<Void> listening) throws InterruptedException, ExecutionException {
    listening.get();
    exit();
  }

  private interface Step {
    void run() throws InterruptedException, ExecutionException;
  }

  /** A server that lost a thread would leave every file looking clean, so it ends instead. */
  private void repeat(Step step) {
    try {
      while (!exitCode.isDone()) {
        step.run();
      }
    } catch (InterruptedException | ExecutionException | RuntimeException | Error e) {
      exitCode.completeExceptionally(e);
    }
  }
}
