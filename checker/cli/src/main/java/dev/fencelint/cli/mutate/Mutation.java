package dev.fencelint.cli.mutate;

import static java.util.stream.Collectors.toSet;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.cli.check.Configuration;
import dev.fencelint.cli.check.Results;
import dev.fencelint.cli.check.SourceCheck;
import dev.fencelint.cli.parse.ParsedFile;
import dev.fencelint.cli.parse.ParsedSources;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.report.Review;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** One run of mutation testing over a set of files. */
public final class Mutation {
  /** Hears how many files, and then how many weakenings, have been checked. */
  @FunctionalInterface
  public interface Listener {
    void checked(int count, int total, String things);
  }

  /**
   * What a run gave.
   *
   * @param unchanged the check of the sources as they are
   * @param possible how many weakenings there are, tried or not
   * @param outcomes by file and place
   * @param leftOut the code that may hold orderings, and could not be weakened
   */
  public record Report(
      Results unchanged, int possible, List<Outcome> outcomes, List<Results.BrokenFile> leftOut) {
    public long caught() {
      return outcomes.stream().filter(outcome -> outcome.caughtBy().isPresent()).count();
    }

    public boolean isComplete() {
      return unchanged.isComplete()
          && leftOut.isEmpty()
          && outcomes.stream().allMatch(outcome -> outcome.failure().isEmpty());
    }
  }

  private final Configuration configuration;
  private final List<Path> classPath;
  private final Listener listener;
  private final Reach reach = new Reach();

  public Mutation(Configuration configuration, List<Path> classPath, Listener listener) {
    this.configuration = configuration;
    this.classPath = List.copyOf(classPath);
    this.listener = listener;
  }

  /**
   * Tries at most so many weakenings of the chosen files. A finding in any file catches a
   * weakening.
   */
  public Report run(List<SourceFile> files, Predicate<SourceFile> chosen, int most)
      throws IOException, InterruptedException, ExecutionException {
    Results unchanged = new SourceCheck(configuration, classPath, new Survey()).run(files);
    Predicate<SourceFile> wanted = chosen.and(file -> !unchanged.excluded().contains(file.toUri()));
    List<Weakening> weakenings = new ArrayList<>();
    List<Results.BrokenFile> leftOut = new ArrayList<>();
    Mentions mentions;
    try (ParsedSources parsed = new ParsedSources(files, classPath)) {
      parsed.unparsed().stream()
          .filter(file -> unchanged.source(file.at()).filter(wanted).isPresent())
          .forEach(leftOut::add);
      Weakenings finder = new Weakenings(parsed.files());
      for (ParsedFile file : parsed.files()) {
        if (wanted.test(file.source())) {
          weakenings.addAll(finder.in(file));
          leftOut.addAll(finder.unresolved(file));
        }
      }
      mentions = new Mentions(files, parsed.files());
    }
    List<Outcome> outcomes = tryAll(Sample.of(weakenings, most), unchanged, mentions);
    return new Report(unchanged, weakenings.size(), outcomes, leftOut);
  }

  private List<Outcome> tryAll(List<Weakening> weakenings, Results unchanged, Mentions mentions)
      throws InterruptedException, ExecutionException {
    ExecutorService pool =
        Executors.newFixedThreadPool(
            Runtime.getRuntime().availableProcessors(),
            work -> new Thread(null, work, "fencelint-mutate", SourceCheck.STACK_BYTES));
    try {
      List<Future<Outcome>> trials = new ArrayList<>();
      for (Weakening weakening : weakenings) {
        trials.add(pool.submit(() -> tryOne(weakening, unchanged, mentions)));
      }
      List<Outcome> outcomes = new ArrayList<>();
      for (Future<Outcome> trial : trials) {
        outcomes.add(trial.get());
        listener.checked(outcomes.size(), trials.size(), "weakenings");
      }
      return outcomes;
    } finally {
      pool.shutdownNow();
    }
  }

  private Outcome tryOne(Weakening weakening, Results unchanged, Mentions mentions)
      throws IOException {
    Set<SourceFile> affected = reach.of(weakening);
    return new Trial(
            weakening, unchanged, affected.stream().map(SourceFile::toUri).collect(toSet()))
        .run(mentions.closure(affected), configuration, classPath);
  }

  private final class Survey implements SourceCheck.Listener {
    @Override
    public void checked(int count, int total) {
      listener.checked(count, total, "files");
    }

    @Override
    public void reviewed(SourceFile file, Review review, Supplier<Optional<FileAnalysis>> facts) {
      facts.get().ifPresent(analysis -> reach.add(file, analysis));
    }
  }
}
