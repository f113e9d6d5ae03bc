package dev.fencelint.tests;

import static dev.fencelint.tests.Samples.READER;
import static dev.fencelint.tests.Samples.RULE;
import static dev.fencelint.tests.Samples.box;
import static dev.fencelint.tests.Samples.write;
import static dev.fencelint.tests.hosts.Editor.codes;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.fencelint.cli.lsp.Server;
import dev.fencelint.cli.lsp.Settings;
import dev.fencelint.report.OptionParser;
import dev.fencelint.tests.hosts.Editor;
import dev.fencelint.tests.hosts.Javac;
import dev.fencelint.tests.hosts.Job;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.eclipse.lsp4j.ClientCapabilities;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How the language server starts, fails and ends. */
final class EditorServerTest {
  @TempDir Path root;

  private final Logger log = Logger.getLogger("");
  private final Level level = log.getLevel();

  // A server inside this JVM would log the failures that the tests bring on.
  @BeforeEach
  void muteLog() {
    log.setLevel(Level.OFF);
  }

  @AfterEach
  void restoreLog() {
    log.setLevel(level);
  }

  @Test
  void theClassPathAndTheEncodingMeanWhatTheyDoForCheck() throws Exception {
    Path classes = root.resolve("classes");
    Process server = Editor.launch("--stdio", "--classpath", classes, "--encoding", UTF_16);
    try {
      Editor editor = Editor.of(server, new ClientCapabilities());
      Path reader = root.resolve("app/p/Reader.java");
      assertThat(editor.type(reader, READER).get(0).getMessage().getLeft())
          .contains("has not checked", "--classpath");

      Path library = write(root.resolve("lib/Box.java"), box("get"));
      Javac.assertCompiles(Job.of(library), Files.createDirectory(classes));
      assertThat(codes(editor.type(reader, READER))).containsExactly(RULE);

      // The source wins, even over a newer class file.
      Path source = write(reader.resolveSibling("Box.java"), "");
      Files.writeString(source, box("getVolatile"), UTF_16);
      assertThat(source.toFile().setLastModified(1)).isTrue();
      assertThat(editor.type(reader, READER)).isEmpty();
      Files.writeString(source, box("get"), UTF_16);
      assertThat(codes(editor.type(reader, READER))).containsExactly(RULE);
      assertThat(editor.quit()).isZero();
    } finally {
      server.destroy();
    }
  }

  @Test
  void theServerEndsWhenTheEditorGoesAway() throws Exception {
    Process server = Editor.launch();
    try {
      server.getOutputStream().close();
      assertThat(server.waitFor(2, MINUTES)).isTrue();
      assertThat(server.exitValue()).isEqualTo(1);
      assertThat(server.getInputStream()).isEmpty();
    } finally {
      server.destroy();
    }
  }

  @Test
  void aSlowCheckAndTheFilesBehindItDoNotLookClean() throws IOException {
    CompletableFuture<Void> gate = new CompletableFuture<>();
    Editor editor =
        connect(
            file -> {
              gate.join();
              return new Settings(OptionParser.parse("--", List.of(), List.of()), List.of(), UTF_8);
            });
    List<Path> files = List.of(root.resolve("A.java"), root.resolve("B.java"));
    files.forEach(file -> editor.send(Editor.uri(file), "class C {}"));
    files.forEach(file -> editor.expect(file, EditorSession.NOT_ANALYSED));
    gate.complete(null);
    files.forEach(file -> editor.expect(file));
    assertThat(editor.quit()).isZero();
  }

  @Test
  void aCheckThatFailsSaysSoAndTheNextOneRuns() throws IOException {
    Editor editor =
        connect(
            file -> {
              throw file.endsWith("A.java") ? new OutOfMemoryError() : new StackOverflowError();
            });
    assertThat(editor.type(root.resolve("A.java"), "class A {}").get(0).getMessage().getLeft())
        .contains("has not checked", "out of memory");
    assertThat(editor.type(root.resolve("B.java"), "class B {}").get(0).getMessage().getLeft())
        .contains("has not checked", "StackOverflowError");
    assertThat(editor.quit()).isZero();
  }

  @Test
  void requestsAreRefusedBeforeInitializeAndAfterShutdown() {
    StringBuilder script = new StringBuilder();
    int id = 0;
    for (String method : List.of("shutdown", "initialize", "initialize", "shutdown", "shutdown")) {
      String params = method.equals("initialize") ? "{'capabilities':{}}" : "null";
      String request =
          "{'jsonrpc':'2.0','id':%s,'method':'%s','params':%s}".formatted(++id, method, params);
      script.append(
          "Content-Length: " + request.length() + "\r\n\r\n" + request.replace('\'', '"'));
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    new Server(file -> fail("no file is open"), Duration.ZERO, "test")
        .serve(new ByteArrayInputStream(script.toString().getBytes(UTF_8)), out);

    assertThat(out.toString(UTF_8).replace('"', '\''))
        .containsSubsequence(
            "'id':1,'error':{'code':-32002",
            "'id':2,'result'",
            "'id':3,'error':{'code':-32600",
            "'id':4,'result'",
            "'id':5,'error':{'code':-32600");
  }

  @ParameterizedTest
  @CsvSource({
    "file://,          [a] b, [a] b",
    "file://,          [a] b, %5Ba%5d%20b",
    "file://localhost, a,     a",
    "file:,            a,     a",
    "file://,          a+{b}^, a+{b}^",
    "file://,          50%,   50%",
    "file://,          a#b,   a%23b"
  })
  @DisabledOnOs(OS.WINDOWS)
  void everySpellingOfAUriLeadsToTheFileAndSoToItsConfig(String start, String name, String spelling)
      throws IOException {
    CompletableFuture<Path> asked = new CompletableFuture<>();
    Editor editor =
        connect(
            file -> {
              asked.complete(file);
              return new Settings(OptionParser.parse("--", List.of(), List.of()), List.of(), UTF_8);
            });

    editor.send(start + root + "/" + spelling + "/A.java", "class A {}");

    assertThat(asked.join()).isEqualTo(root.resolve(name).resolve("A.java"));
    assertThat(editor.quit()).isZero();
  }

  private static Editor connect(Settings.Lookup settings) throws IOException {
    Pipe up = Pipe.open();
    Pipe down = Pipe.open();
    Server server = new Server(settings, Duration.ZERO, "test");
    CompletableFuture<Integer> exitCode =
        CompletableFuture.supplyAsync(
            () ->
                server.serve(
                    Channels.newInputStream(up.source()), Channels.newOutputStream(down.sink())));
    return new Editor(
        Channels.newInputStream(down.source()),
        Channels.newOutputStream(up.sink()),
        exitCode,
        new ClientCapabilities());
  }
}
