package dev.fencelint.cli.lsp;

import static java.util.stream.Collectors.joining;

import dev.fencelint.report.Finding;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** Explains the findings under the pointer. The editor shows their messages by itself. */
final class Hovers {
  private final boolean markdown;

  Hovers(boolean markdown) {
    this.markdown = markdown;
  }

  Optional<Hover> at(Checked checked, Position position) {
    List<Checked.Problem> problems = checked.problemsAt(new Range(position, position));
    if (problems.isEmpty()) {
      return Optional.empty();
    }
    String text =
        problems.stream().map(problem -> explain(problem.finding())).collect(joining("\n\n"));
    return Optional.of(
        new Hover(
            new MarkupContent(markdown ? MarkupKind.MARKDOWN : MarkupKind.PLAINTEXT, text),
            problems.get(0).diagnostic().getRange()));
  }

  private String explain(Finding finding) {
    return finding.rule().name() + ": " + finding.rule().summary();
  }
}
