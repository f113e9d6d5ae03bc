package dev.fencelint.plugin;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.fencelint.engine.Engine;
import dev.fencelint.ir.Span;
import dev.fencelint.lower.SpanLocator;
import dev.fencelint.report.Acceptance;
import dev.fencelint.report.Baseline;
import dev.fencelint.report.FileReport;
import dev.fencelint.report.Finding;
import dev.fencelint.report.Identity;
import dev.fencelint.report.Options;
import dev.fencelint.report.Profile;
import dev.fencelint.report.Review;
import dev.fencelint.report.RuleInfo;
import dev.fencelint.report.Severity;
import dev.fencelint.rules.Rule;
import dev.fencelint.rules.Rules;
import java.net.URI;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Runs the engine on a file, and keeps the findings that the user asked to see. */
public final class FileChecker {
  private final JavacTask task;
  private final Options options;
  private final Trees trees;
  private final JavacClassFiles classFiles;
  private final Engine engine;

  /** The trees are all those of the compilation. */
  public FileChecker(
      JavacTask task, Collection<? extends CompilationUnitTree> trees, Options options) {
    this.task = task;
    this.options = options;
    this.trees = Trees.instance(task);
    this.classFiles = new JavacClassFiles(task.getElements());
    this.engine = new Engine(task, trees, classFiles, options.profile());
  }

  private FileChecker(FileChecker sibling, Options options, Engine engine) {
    this.task = sibling.task;
    this.classFiles = sibling.classFiles;
    this.options = options;
    this.trees = sibling.trees;
    this.engine = engine;
  }

  /** As {@link Engine#inBuild}. */
  public FileChecker inBuild() {
    return new FileChecker(this, options, engine.inBuild());
  }

  /** A checker that may {@link #review} other files of the task while this one does. */
  public FileChecker forAnotherThread() {
    synchronized (task) {
      return new FileChecker(this, options, engine.forAnotherThread());
    }
  }

  /** A checker for the same thread, and for the files that other options apply to. */
  public FileChecker withOptions(Options other) {
    synchronized (task) {
      return new FileChecker(this, other, engine.withProfile(other.profile()));
    }
  }

  /** An engine for a host that asks only for the facts of single files, and so has no options. */
  public static Engine engineFor(JavacTask task) {
    return new Engine(task, List.of(), new JavacClassFiles(task.getElements()), Profile.DEFAULT);
  }

  /** As {@link Engine#check}, less what is excluded, suppressed, turned off or in the baseline. */
  public FileReport check(CompilationUnitTree unit) {
    return isExcluded(unit)
        ? FileReport.EMPTY
        : filter(unit, engine.check(unit), new Suppressions(trees, unit)).report();
  }

  /** As {@link #check}, with what it takes to keep a baseline and suppressions up to date. */
  public Review review(CompilationUnitTree unit) {
    FileReport report = engine.check(unit);
    synchronized (task) {
      return review(unit, report);
    }
  }

  private Review review(CompilationUnitTree unit, FileReport report) {
    Suppressions suppressions = new Suppressions(trees, unit);
    Review review = filter(unit, report, suppressions);
    if (isExcluded(unit) || !review.report().skipped().isEmpty()) {
      return review;
    }
    Set<String> running =
        Rules.all().stream()
            .map(Rule::info)
            .filter(options::runs)
            .map(RuleInfo::name)
            .collect(toSet());
    return new Review(
        review.report(),
        review.identities(),
        suppressions.unused(running).stream()
            .filter(unused -> !isExcluded(locate(unit, unused.at())))
            .toList());
  }

  /** What the user should know about the task as a whole, so far. None of it is a failure. */
  public List<String> notes() {
    return classFiles.notes();
  }

  /** For the tools that ask more of a file than its findings. */
  public Engine engine() {
    return engine;
  }

  TreePath locate(CompilationUnitTree unit, Span span) {
    return SpanLocator.locate(trees.getSourcePositions(), unit, span);
  }

  private Review filter(CompilationUnitTree unit, FileReport report, Suppressions suppressions) {
    if (isExcluded(unit)) {
      return new Review(FileReport.EMPTY, Map.of(), List.of());
    } else if (report.findings().isEmpty() && report.skipped().isEmpty()) {
      return new Review(report, Map.of(), List.of());
    }
    Identities namer = new Identities(trees.getSourcePositions(), unit);
    LombokCode lombok = new LombokCode(trees.getSourcePositions(), unit);
    Map<Finding, Identity> identities = new LinkedHashMap<>();
    for (Finding finding : report.findings()) {
      TreePath tree = locate(unit, finding.at());
      boolean silenced =
          suppressions.silence(tree, finding.rule())
              || finding.accesses().stream()
                  .allMatch(access -> suppressions.silence(locate(unit, access), finding.rule()));
      if (!silenced
          && options.severityOf(finding.rule()) != Severity.OFF
          && !isExcluded(tree)
          && !lombok.wrote(finding.at(), tree)) {
        identities.put(finding, namer.next(finding));
      }
    }
    Set<Finding> accepted = Acceptance.of(entriesOf(unit), report.findings(), identities);
    List<Finding> shown = identities.keySet().stream().filter(not(accepted::contains)).toList();
    List<FileReport.Skipped> skipped =
        report.skipped().stream().filter(each -> !isExcluded(locate(unit, each.at()))).toList();
    return new Review(
        new FileReport(shown, skipped, report.cuts(), report.searched()), identities, List.of());
  }

  private boolean isExcluded(CompilationUnitTree unit) {
    return pathOf(unit).filter(options.exclusions()::cover).isPresent();
  }

  private boolean isExcluded(TreePath tree) {
    return options.exclusions().coverGenerated() && Declarations.isGenerated(tree);
  }

  private List<Baseline.Entry> entriesOf(CompilationUnitTree unit) {
    return options
        .baseline()
        .flatMap(baseline -> pathOf(unit).map(baseline::entriesOf))
        .orElse(List.of());
  }

  /** Empty for source that a tool gave javac from memory. */
  private static Optional<Path> pathOf(CompilationUnitTree unit) {
    URI uri = unit.getSourceFile().toUri();
    return "file".equals(uri.getScheme()) ? Optional.of(Path.of(uri)) : Optional.empty();
  }
}
