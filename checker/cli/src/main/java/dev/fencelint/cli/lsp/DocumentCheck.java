package dev.fencelint.cli.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fencelint.cli.check.Results;
import dev.fencelint.cli.check.SourceCheck;
import dev.fencelint.cli.check.Syntax;
import dev.fencelint.cli.format.Notice;
import dev.fencelint.cli.source.BadInputException;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.cli.source.SourceReader;
import dev.fencelint.report.Finding;
import dev.fencelint.report.InvalidOptionException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.eclipse.lsp4j.Diagnostic;

/** Checks one document as {@code fencelint check} would. Each check has a javac of its own. */
final class DocumentCheck {
  private final Settings.Lookup lookup;
  private final Folders workspace;

  DocumentCheck(Settings.Lookup lookup, Folders workspace) {
    this.lookup = lookup;
    this.workspace = workspace;
  }

  /** Never throws: a failure becomes a diagnostic. */
  Checked run(Document document, Map<Path, Document> open) {
    try {
      return check(document, lookup.of(document.path()), open);
    } catch (BadInputException | InvalidOptionException e) {
      return Checked.failed(document, String.valueOf(e.getMessage()));
    } catch (OutOfMemoryError e) {
      return Checked.failed(document, "out of memory; set JDK_JAVA_OPTIONS=-Xmx8g");
    } catch (IOException | RuntimeException | Error e) {
      Logger.getLogger(getClass().getName()).log(Level.SEVERE, document.uri(), e);
      return Checked.failed(document, "internal error (" + e + "); the server's log has the trace");
    }
  }

  private Checked check(Document document, Settings settings, Map<Path, Document> open)
      throws IOException {
    Path path = document.path();
    if (path.endsWith("module-info.java") || settings.options().exclusions().cover(path)) {
      return Checked.empty(document);
    }
    SourceFile file = new SourceReader(UTF_8).decode(path, document.text().getBytes(UTF_8));
    Syntax syntax = Syntax.of(file);
    Neighbours neighbours = new Neighbours(syntax, workspace, open, settings.charset());
    Results results =
        new SourceCheck(
                any -> settings.options(),
                settings.classPath(),
                neighbours.sourcePath(),
                (n, all) -> {})
            .run(List.of(file));

    Diagnostics diagnostics = new Diagnostics(document, file.toUri(), neighbours::document);
    List<Checked.Problem> problems = new ArrayList<>();
    for (Finding finding : results.findings()) {
      problems.add(
          new Checked.Problem(
              finding,
              diagnostics.of(finding, settings.options().severityOf(finding.rule())),
              SuppressFixes.of(finding, syntax)));
    }
    List<Diagnostic> notices =
        Notice.about(results).stream()
            .filter(notice -> notice.at().file().equals(file.toUri()))
            .map(diagnostics::of)
            .toList();
    return new Checked(document, problems, notices, neighbours.used());
  }
}
