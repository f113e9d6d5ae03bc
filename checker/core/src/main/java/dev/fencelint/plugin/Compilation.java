package dev.fencelint.plugin;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import dev.fencelint.report.FileReport;
import dev.fencelint.report.Finding;
import dev.fencelint.report.FindingText;
import dev.fencelint.report.InvalidOptionException;
import dev.fencelint.report.OptionParser;
import dev.fencelint.report.Options;
import dev.fencelint.report.Severity;
import dev.fencelint.rules.Rule;
import dev.fencelint.rules.Rules;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Fencelint's part in one real compilation, for the three hosts that live inside javac. */
public final class Compilation {
  private final JavacTask task;
  private final Supplier<? extends Collection<? extends CompilationUnitTree>> trees;
  private final String optionPrefix;
  private final List<String> arguments;
  private final Set<URI> seen = new HashSet<>();
  private final Set<String> noted = new HashSet<>();
  private final Map<CompilationUnitTree, FileReport> reports = new HashMap<>();
  private @Nullable Started started;

  private record Started(Options options, FileChecker checker) {}

  /**
   * Takes the arguments as the user typed them, so that a complaint can quote them. All the trees
   * of the compilation are asked for when the first is checked.
   */
  public Compilation(
      JavacTask task,
      Supplier<? extends Collection<? extends CompilationUnitTree>> trees,
      String optionPrefix,
      List<String> arguments) {
    this.trees = trees;
    this.task = task;
    this.optionPrefix = optionPrefix;
    this.arguments = List.copyOf(arguments);
  }

  /** Prints the file's findings as javac diagnostics, unless it has been checked before. */
  public void report(CompilationUnitTree unit) {
    for (Warning warning : check(unit)) {
      boolean error = warning.severity().equals(Optional.of(Severity.ERROR));
      String text = FindingText.headline(warning.finding()) + "\n" + warning.details();
      print(error ? Diagnostic.Kind.ERROR : Diagnostic.Kind.WARNING, text, warning.tree(), unit);
    }
  }

  /**
   * Returns the file's findings, unless it has been checked before. Bad options and skipped methods
   * are printed here.
   */
  public List<Warning> check(CompilationUnitTree unit) {
    if (seen.isEmpty()) {
      start(unit);
    }
    Started run = started;
    if (!seen.add(unit.getSourceFile().toUri()) || run == null) {
      return List.of();
    }
    FileReport early = reports.remove(unit);
    FileReport report = early != null ? early : run.checker().check(unit);
    run.checker().engine().letGo(unit);
    for (FileReport.Skipped skipped : report.skipped()) {
      Tree tree = run.checker().locate(unit, skipped.at()).getLeaf();
      print(Diagnostic.Kind.NOTE, FindingText.skipped(skipped), tree, unit);
    }
    for (String note : run.checker().notes()) {
      if (noted.add(note)) {
        print(Diagnostic.Kind.NOTE, note, unit, unit);
      }
    }
    List<Warning> warnings = new ArrayList<>();
    for (Finding finding : report.findings()) {
      Tree tree = run.checker().locate(unit, finding.at()).getLeaf();
      warnings.add(new Warning(finding, tree, run.options().chosenSeverity(finding.rule())));
    }
    return warnings;
  }

  // Waits for a file: a plugin can report an error only against one, and an exception from its
  // start-up looks like a crash of javac.
  private void start(CompilationUnitTree first) {
    try {
      Options options =
          OptionParser.parse(
              optionPrefix, arguments, Rules.all().stream().map(Rule::info).toList());
      List<CompilationUnitTree> all = List.copyOf(trees.get());
      FileChecker checker = new FileChecker(task, all, options).inBuild();
      // Only now are all bodies as they were written, so that just those that matter need lowering.
      for (CompilationUnitTree unit : all) {
        if (!unit.getTypeDecls().isEmpty()) {
          reports.put(unit, checker.check(unit));
        }
      }
      checker.engine().dropFacts();
      started = new Started(options, checker);
    } catch (InvalidOptionException e) {
      print(Diagnostic.Kind.ERROR, "Fencelint: " + e.getMessage(), first, first);
    }
  }

  private void print(Diagnostic.Kind kind, String text, Tree tree, CompilationUnitTree unit) {
    Trees.instance(task).printMessage(kind, text, tree, unit);
  }
}
