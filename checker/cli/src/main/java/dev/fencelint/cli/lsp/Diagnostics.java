package dev.fencelint.cli.lsp;

import dev.fencelint.cli.format.Notice;
import dev.fencelint.ir.Span;
import dev.fencelint.report.Finding;
import dev.fencelint.report.FindingText;
import dev.fencelint.report.Severity;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticRelatedInformation;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DiagnosticTag;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Range;

/** Puts the findings and notices of one document in the protocol's terms. */
final class Diagnostics {
  private static final String SOURCE = "fencelint";
  private static final String NOT_ANALYSED = "NotAnalysed";
  private static final String UNUSED_SUPPRESSION = "UnusedSuppression";

  private final Document document;
  private final URI file;
  private final Function<URI, Optional<Document>> others;
  private final Positions positions;
  private final Map<URI, Positions> positionsByFile = new HashMap<>();

  /** The URIs are those that spans hold. */
  Diagnostics(Document document, URI file, Function<URI, Optional<Document>> others) {
    this.document = document;
    this.file = file;
    this.others = others;
    this.positions = new Positions(document.text());
    positionsByFile.put(file, positions);
  }

  static Diagnostic notChecked(Document document, String reason) {
    return new Diagnostic(
        new Positions(document.text()).line(0),
        "Fencelint has not checked this file: " + reason,
        DiagnosticSeverity.Warning,
        SOURCE,
        NOT_ANALYSED);
  }

  Diagnostic of(Finding finding, Severity severity) {
    Diagnostic diagnostic =
        new Diagnostic(
            positions.range(finding.at().start(), finding.at().end()),
            finding.message() + "\n" + FindingText.fix(finding),
            severity == Severity.ERROR ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
            SOURCE,
            finding.rule().name());
    diagnostic.setRelatedInformation(
        finding.related().stream().map(note -> related(note, diagnostic.getRange())).toList());
    return diagnostic;
  }

  Diagnostic of(Notice notice) {
    Span at = notice.at();
    if (notice.failure()) {
      // A skipped method's span is all of it, and a syntax error's has no width.
      Range line = positions.line(at.line() - 1);
      return new Diagnostic(
          line, notice.message(), DiagnosticSeverity.Warning, SOURCE, NOT_ANALYSED);
    }
    Range range = positions.range(at.start(), at.end());
    Diagnostic unused =
        new Diagnostic(
            range, notice.message(), DiagnosticSeverity.Information, SOURCE, UNUSED_SUPPRESSION);
    unused.setTags(List.of(DiagnosticTag.Unnecessary));
    return unused;
  }

  private DiagnosticRelatedInformation related(Finding.Note note, Range finding) {
    Span at = note.at();
    Optional<Document> holder =
        at.file().equals(file) ? Optional.of(document) : others.apply(at.file());
    if (holder.isEmpty()) {
      // An editor cannot open a class file, so the note names it.
      return new DiagnosticRelatedInformation(
          new Location(document.uri(), finding), FindingText.note(note, Span::fileName));
    }
    Range range =
        positionsByFile
            .computeIfAbsent(at.file(), any -> new Positions(holder.get().text()))
            .range(at.start(), at.end());
    return new DiagnosticRelatedInformation(
        new Location(holder.get().uri(), range), note.message());
  }
}
