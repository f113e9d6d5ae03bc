package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Editor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.ClientCapabilities;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Tests that share one real language server, each with a workspace folder of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class EditorSession {
  static final String NOT_ANALYSED = "NotAnalysed";

  Editor editor;
  Path root;
  private Process server;

  List<Object> options() {
    return List.of();
  }

  ClientCapabilities capabilities() {
    return new ClientCapabilities();
  }

  @BeforeAll
  void start() throws IOException {
    server = Editor.launch(options().toArray());
    editor = Editor.of(server, capabilities());
  }

  @BeforeEach
  void addFolder(@TempDir Path folder) {
    root = folder;
    editor.addFolder(folder);
  }

  @AfterEach
  void closeFiles() {
    editor.closeAll();
  }

  @AfterAll
  void stop() {
    try {
      assertThat(editor.quit()).isZero();
    } finally {
      server.destroy();
    }
  }
}
