package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Job;
import dev.fencelint.tests.hosts.Reported;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.Diagnostic;
import org.junit.jupiter.api.Test;

/** The editor checks one file and finds the others by itself, where other hosts are given all. */
final class EditorFixtureTest extends EditorSession {
  @Override
  List<Object> options() {
    return List.of("--pedantic", "--classpath", Job.of().joinedClassPath());
  }

  @Test
  void findingsAreThoseOfTheCommandLine() throws Exception {
    List<Path> files =
        Repository.javaFiles("test-data").stream().filter(FixtureTest::isFixture).toList();
    editor.addFolder(Repository.ROOT.resolve("test-data"));
    List<String> shown = new ArrayList<>();
    for (Path file : files) {
      for (Diagnostic each : editor.type(file, Files.readString(file))) {
        shown.add(file + ": " + each.getCode().getLeft() + ": " + each.getMessage().getLeft());
      }
      editor.close(file);
    }
    shown.removeIf(line -> line.contains(": UnusedSuppression: "));
    List<Reported> expected = Cli.check(Job.of(files).withOptions("pedantic")).findings();
    assertThat(shown)
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(expected.stream().map(this::describe).toList());
  }

  private String describe(Reported finding) {
    String fix = finding.details().get(finding.details().size() - 1);
    return finding.file() + ": " + finding.rule() + ": " + finding.message() + "\n" + fix;
  }
}
