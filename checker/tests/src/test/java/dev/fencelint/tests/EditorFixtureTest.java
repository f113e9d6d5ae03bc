package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Editor;
import dev.fencelint.tests.hosts.Job;
import dev.fencelint.tests.hosts.Reported;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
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
    List<Path> files = Repository.fixtures();
    editor.addFolder(Repository.ROOT.resolve("test-data"));
    List<String> shown = new ArrayList<>();
    for (Path file : files) {
      for (Diagnostic each : editor.type(file, Files.readString(file))) {
        shown.add(file + ": " + each.getCode().getLeft() + ": " + each.getMessage().getLeft());
      }
      editor.close(file);
    }
    shown.removeIf(line -> line.contains(": UnusedSuppression: "));
    // The editor does not see a writer in a file that the open one does not lead to.
    List<Reported> expected =
        Cli.check(Job.of(files).withOptions("pedantic")).findings().stream()
            .filter(finding -> !finding.file().getParent().endsWith("three_files"))
            .toList();
    assertThat(shown)
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(expected.stream().map(this::describe).toList());
  }

  @Test
  void eachQuickFixRemovesItsFindingAndKeepsTheLineEnds() throws Exception {
    Set<String> fixedRules = new TreeSet<>();
    for (Path file : Repository.javaFiles("test-data/cases/bug")) {
      String text = Files.readString(file).replaceAll("\\R", "\r\n");
      List<Diagnostic> before = editor.type(file, text);
      Map<String, String> ruleByResult = new LinkedHashMap<>();
      for (Diagnostic finding : before) {
        editor.actions(file, finding.getRange()).stream()
            .filter(action -> Boolean.TRUE.equals(action.getIsPreferred()))
            .filter(action -> action.getDiagnostics().contains(finding))
            .forEach(
                fix -> ruleByResult.put(editor.applied(file, fix), finding.getCode().getLeft()));
      }
      ruleByResult.forEach(
          (result, rule) -> {
            List<String> after = Editor.codes(editor.type(file, result));
            assertThat(result).doesNotContainPattern("(?<!\r)\n");
            assertThat(after).as(result).doesNotContain(NOT_ANALYSED);
            assertThat(Collections.frequency(after, rule))
                .as(result)
                .isLessThan(Collections.frequency(Editor.codes(before), rule));
          });
      fixedRules.addAll(ruleByResult.values());
      editor.close(file);
    }
    assertThat(fixedRules).contains("DoubleRelaxedLoad", "MissingAcquire", "MissingRelease");
  }

  private String describe(Reported finding) {
    String fix = finding.details().get(finding.details().size() - 1);
    return finding.file() + ": " + finding.rule() + ": " + finding.message() + "\n" + fix;
  }
}
