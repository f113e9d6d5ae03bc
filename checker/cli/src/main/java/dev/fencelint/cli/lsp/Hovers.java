package dev.fencelint.cli.lsp;

import static java.util.stream.Collectors.joining;

import dev.fencelint.cli.litmus.Explanation;
import dev.fencelint.cli.manual.RulePage;
import dev.fencelint.report.Finding;
import java.util.ArrayList;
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
    String name = finding.rule().name();
    List<String> parts = new ArrayList<>();
    parts.add((markdown ? "**" + name + "**" : name) + ": " + finding.rule().summary());
    List<String> execution = Explanation.lines(finding);
    if (!execution.isEmpty()) {
      parts.add(verbatim(String.join("\n", execution)));
    }
    parts.add(RulePage.of(finding.rule()).problem());
    return String.join("\n\n", parts);
  }

  /** The text quotes the user's source, which must not be able to close the block. */
  private String verbatim(String text) {
    String fence = "```";
    while (text.contains(fence)) {
      fence += "`";
    }
    return markdown ? fence + "text\n" + text + "\n" + fence : text;
  }
}
