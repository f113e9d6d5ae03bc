package dev.fencelint.cli.lsp;

import dev.fencelint.report.Finding;
import dev.fencelint.report.Fix;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/**
 * What one check of a document gave. It holds no tree, so that its javac can be collected.
 *
 * @param notices the diagnostics that are not findings
 * @param used the identities of the other files that the check read
 */
record Checked(
    Document document, List<Problem> problems, List<Diagnostic> notices, Set<Path> used) {
  private static final Comparator<Position> ORDER =
      Comparator.comparingInt(Position::getLine).thenComparingInt(Position::getCharacter);

  /** A finding, how the editor shows it, and the ways to suppress it. */
  record Problem(Finding finding, Diagnostic diagnostic, List<Fix> suppressions) {}

  static Checked empty(Document document) {
    return new Checked(document, List.of(), List.of(), Set.of());
  }

  static Checked failed(Document document, String reason) {
    return new Checked(
        document, List.of(), List.of(Diagnostics.notChecked(document, reason)), Set.of());
  }

  List<Diagnostic> diagnostics() {
    return Stream.concat(problems.stream().map(Problem::diagnostic), notices.stream()).toList();
  }

  /** Those that overlap or touch the range. */
  List<Problem> problemsAt(Range range) {
    return problems.stream().filter(each -> meet(each.diagnostic().getRange(), range)).toList();
  }

  private static boolean meet(Range a, Range b) {
    return ORDER.compare(a.getStart(), b.getEnd()) <= 0
        && ORDER.compare(b.getStart(), a.getEnd()) <= 0;
  }
}
