package dev.fencelint.cli.lsp;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.jspecify.annotations.Nullable;

/**
 * The open documents, and which of them wait for a check. One thread works through those, the one
 * edited last first, so edits that come during a check cost one more check between them.
 */
final class OpenFiles {
  private final Duration patience;
  private final Consumer<PublishDiagnosticsParams> editor;
  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final Deque<Entry> waiting = new ArrayDeque<>();
  private @Nullable Entry running;

  private static final class Entry {
    final Optional<Path> identity;
    Document document;
    Set<Path> used = Set.of();

    /** Completed by the first check of this version, or with nothing when another replaces it. */
    CompletableFuture<Checked> answer = new CompletableFuture<>();

    long editedAt = System.nanoTime();
    boolean isOverdue;

    Entry(Document document) {
      this.identity = Document.pathOf(document.uri()).map(Document::identity);
      this.document = document;
    }

    void replace(Document next) {
      answer.complete(Checked.empty(document));
      answer = new CompletableFuture<>();
      document = next;
      editedAt = System.nanoTime();
      isOverdue = false;
    }
  }

  /** A document that has had no answer within {@code patience} is marked as not checked. */
  OpenFiles(Duration patience, Consumer<PublishDiagnosticsParams> editor) {
    this.patience = patience;
    this.editor = editor;
  }

  synchronized void open(Document document) {
    entries.putIfAbsent(document.uri(), new Entry(document));
    change(document);
  }

  /** Ignores a document that is not open. */
  synchronized void change(Document document) {
    Entry entry = entries.get(document.uri());
    if (entry != null) {
      entry.replace(document);
      enqueueUsersOf(entry);
      waiting.remove(entry);
      waiting.addFirst(entry);
      notifyAll();
    }
  }

  synchronized void close(String uri) {
    Entry entry = entries.remove(uri);
    if (entry != null) {
      entry.replace(entry.document);
      waiting.remove(entry);
      enqueueUsersOf(entry);
      editor.accept(new PublishDiagnosticsParams(uri, List.of()));
    }
  }

  /** For a change on disk, which may be to a config file, or bring a class that was missing. */
  synchronized void recheckAll() {
    entries.values().forEach(this::enqueue);
  }

  /** The check of the document's present text. Empty if it is not open. */
  synchronized Optional<CompletableFuture<Checked>> answer(String uri) {
    return Optional.ofNullable(entries.get(uri)).map(entry -> entry.answer);
  }

  /** Waits for a document that needs a check, and checks it. */
  void checkNext(DocumentCheck check) throws InterruptedException {
    Entry entry;
    Document document;
    Map<Path, Document> open = new HashMap<>();
    synchronized (this) {
      while (waiting.isEmpty()) {
        wait();
      }
      entry = waiting.removeFirst();
      running = entry;
      document = entry.document;
      entries.values().forEach(each -> each.identity.ifPresent(id -> open.put(id, each.document)));
    }
    finish(entry, check.run(document, open));
  }

  /** Keeps a file from looking clean while a slow check, of it or of another, holds it up. */
  synchronized void markOverdue() {
    for (Entry entry : entries.values()) {
      if (!entry.answer.isDone()
          && !entry.isOverdue
          && System.nanoTime() - entry.editedAt > patience.toNanos()) {
        entry.isOverdue = true;
        String reason = "it is still at work";
        publish(entry.document, List.of(Diagnostics.notChecked(entry.document, reason)));
      }
    }
  }

  private synchronized void finish(Entry entry, Checked checked) {
    running = null;
    entry.used = checked.used();
    // Positions in an older text would mark the wrong code.
    if (entry.equals(entries.get(entry.document.uri()))
        && entry.document.equals(checked.document())) {
      entry.answer.complete(checked);
      entry.answer = CompletableFuture.completedFuture(checked);
      publish(entry.document, checked.diagnostics());
    }
  }

  private void publish(Document document, List<Diagnostic> diagnostics) {
    editor.accept(new PublishDiagnosticsParams(document.uri(), diagnostics, document.version()));
  }

  // What the running check uses is not known yet.
  private void enqueueUsersOf(Entry changed) {
    entries.values().stream()
        .filter(
            each ->
                each.equals(running) || changed.identity.filter(each.used::contains).isPresent())
        .forEach(this::enqueue);
  }

  private void enqueue(Entry entry) {
    if (!waiting.contains(entry)) {
      waiting.addLast(entry);
      notifyAll();
    }
  }
}
