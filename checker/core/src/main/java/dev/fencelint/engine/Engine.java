package dev.fencelint.engine;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import dev.fencelint.analysis.Analysis;
import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.analysis.Thoroughness;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.flow.Cuts;
import dev.fencelint.ir.Bound;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Unit;
import dev.fencelint.report.FileReport;
import dev.fencelint.report.Finding;
import dev.fencelint.report.Profile;
import dev.fencelint.rewrite.Release;
import dev.fencelint.rewrite.TreeRewriter;
import dev.fencelint.rules.Findings;
import dev.fencelint.syntax.ClassFiles;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks the files of one compilation. An engine serves one thread. */
public final class Engine {
  private final CompilationSources sources;
  private final JavacTask task;
  private final Profile profile;
  private final Release release;
  private @Nullable Analysis analysis;

  /** The trees are all those of the compilation, whose accesses count as evidence. */
  public Engine(
      JavacTask task,
      Collection<? extends CompilationUnitTree> compilation,
      ClassFiles classFiles,
      Profile profile) {
    this(task, new CompilationSources(task, compilation, classFiles), profile, Release.OF_SOURCE);
  }

  private Engine(JavacTask task, CompilationSources sources, Profile profile, Release release) {
    this.task = task;
    this.sources = sources;
    this.profile = profile;
    this.release = release;
  }

  /** An engine for a task that is the user's own build, whose release its fixes may rely on. */
  public Engine inBuild() {
    return new Engine(task, sources, profile, Release.OF_COMPILATION);
  }

  /**
   * An engine that shares this one's lowered files. While both are in use, javac may be touched
   * only under the task's monitor.
   */
  public Engine forAnotherThread() {
    return new Engine(task, sources, profile, release);
  }

  /** An engine for the same thread and the same lowered files. */
  public Engine withProfile(Profile other) {
    return other == profile ? this : new Engine(task, sources, other, release);
  }

  /** Frees the graphs, for a host that expects no more checks. They are built again if needed. */
  public void dropFacts() {
    analysis = null;
  }

  /** Hears that javac is about to desugar a file, after which it can no longer be lowered. */
  public void letGo(CompilationUnitTree tree) {
    sources.letGo(tree);
  }

  /**
   * Checks a whole file. It never throws: what fails inside is listed as skipped.
   *
   * <p>The file must be entered, and none of its classes desugared. Classes that are not attributed
   * yet, here or in files that this one refers to, are attributed on demand. A host inside a real
   * compilation checks every file before javac desugars the first. Suppression and severity are
   * left to the caller.
   */
  public FileReport check(CompilationUnitTree tree) {
    URI uri = tree.getSourceFile().toUri();
    try {
      if (profile == Profile.DEFAULT && !sources.mayHaveFindings(tree)) {
        return FileReport.EMPTY;
      }
      FileAnalysis file = factsOf(tree);
      List<MethodFacts> suspects = file.suspects();
      return suspects.isEmpty() && file.file().failures().isEmpty()
          ? FileReport.EMPTY
          : check(
              new Findings(
                  file, uri, profile, new TreeRewriter(task, sources.program(), tree, release)),
              file,
              suspects);
    } catch (RuntimeException | StackOverflowError | AssertionError e) {
      Span start = new Span(uri, 0, 0, 1);
      return new FileReport(
          List.of(),
          List.of(new FileReport.Skipped(start, start.fileName(), Unit.Failure.reason(e))));
    }
  }

  /** The facts about a file, for tools; empty where {@link #check} skips the whole of it. */
  public Optional<FileAnalysis> analyse(CompilationUnitTree tree) {
    try {
      return Optional.of(factsOf(tree));
    } catch (RuntimeException | StackOverflowError | AssertionError e) {
      return Optional.empty();
    }
  }

  private FileAnalysis factsOf(CompilationUnitTree tree) {
    if (analysis == null) {
      analysis =
          new Analysis(
              sources.program(),
              profile == Profile.PEDANTIC ? Thoroughness.PEDANTIC : Thoroughness.GATED);
    }
    return analysis.of(sources.program().lower(tree));
  }

  private FileReport check(Findings findings, FileAnalysis file, List<MethodFacts> suspects) {
    Cuts cuts = file.linker().cuts();
    List<FileReport.Cut> met = new ArrayList<>();
    int searched = 0;
    List<Unit.Failure> failures = new ArrayList<>();
    for (MethodFacts method : suspects) {
      try {
        cuts.clear();
        findings.check(method);
        if (method.isCut() && cuts.hasSearched()) {
          cuts.meet(Bound.GRAPH_SIZE);
        }
        searched += cuts.hasSearched() ? 1 : 0;
        cuts.bounds()
            .forEach(
                bound ->
                    met.add(
                        new FileReport.Cut(
                            method.graph().entry().span(), method.method().title(), bound)));
      } catch (RuntimeException | StackOverflowError | AssertionError e) {
        failures.add(Unit.Failure.of(method.graph().entry().span(), method.method(), e));
      }
    }
    List<Finding> all;
    // Fixes are made from the trees.
    synchronized (task) {
      all = findings.all(failures::add);
    }
    failures.addAll(0, file.file().failures());
    return new FileReport(
        all,
        failures.stream()
            .map(
                failure ->
                    new FileReport.Skipped(
                        failure.at(), failure.method().title(), failure.reason()))
            .toList(),
        met,
        searched);
  }
}
