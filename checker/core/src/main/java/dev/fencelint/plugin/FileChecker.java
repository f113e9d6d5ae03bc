package dev.fencelint.plugin;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.fencelint.engine.Engine;
import dev.fencelint.ir.Span;
import dev.fencelint.report.FileReport;
import dev.fencelint.report.Finding;
import dev.fencelint.report.Options;
import dev.fencelint.report.Severity;
import java.util.List;

/** Runs the engine on a file, and keeps the findings that the user asked to see. */
public final class FileChecker {
  private final Options options;
  private final Trees trees;
  private final Suppressions suppressions;
  private final Engine engine;

  public FileChecker(JavacTask task, Options options) {
    this.options = options;
    this.trees = Trees.instance(task);
    this.suppressions = new Suppressions(trees);
    this.engine = new Engine(task, new JavacClassFiles(task.getElements()), options.profile());
  }

  /** As {@link Engine#check}, less the findings that are suppressed or turned off. */
  public FileReport check(CompilationUnitTree unit) {
    FileReport report = engine.check(unit);
    List<Finding> wanted =
        report.findings().stream()
            .filter(finding -> options.severityOf(finding.rule()) != Severity.OFF)
            .filter(finding -> !suppressions.cover(locate(unit, finding.at()), finding.rule()))
            .toList();
    return new FileReport(wanted, report.skipped());
  }

  TreePath locate(CompilationUnitTree unit, Span span) {
    return SpanLocator.locate(trees.getSourcePositions(), unit, span);
  }
}
