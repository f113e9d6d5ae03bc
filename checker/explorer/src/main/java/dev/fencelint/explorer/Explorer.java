package dev.fencelint.explorer;

import dev.fencelint.explorer.classes.CannotRun;
import dev.fencelint.explorer.classes.VmMethod;
import dev.fencelint.explorer.library.Library;
import dev.fencelint.explorer.memory.Orderings;
import dev.fencelint.explorer.report.Axioms;
import dev.fencelint.explorer.report.Diagnosis;
import dev.fencelint.explorer.report.Failure;
import dev.fencelint.explorer.search.Sampler;
import dev.fencelint.explorer.search.Shrinker;
import dev.fencelint.explorer.search.Trial;
import dev.fencelint.explorer.search.Weakening;
import dev.fencelint.explorer.vm.Ending;
import dev.fencelint.explorer.vm.Machine;
import dev.fencelint.explorer.vm.Run;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Looks for a run of a test that fails under the memory model. Its methods throw {@link CannotRun}
 * for a test that it cannot run. One thread at a time may use it, for any number of tests.
 */
public final class Explorer {
  /** Each weakening gets at least this many runs, however little time is left. */
  private static final int FEWEST_RUNS_WEAKENED = 1_000;

  private static final Duration LONGEST_FOR_FEWEST_RUNS = Duration.ofSeconds(1);

  /** Is told how far the work has come. */
  public interface Progress {
    Progress SILENT = (done, total, things) -> {};

    void update(int done, int total, String things);
  }

  /** One weakening, such as {@code release store -> opaque}, and what the test made of it. */
  public record Weakened(String place, String change, Exploration exploration) {}

  /** {@code weakened} is empty if the test fails as it is written. */
  public record Survey(Exploration asWritten, List<Weakened> weakened) {}

  private final Machine machine;
  private final boolean strictWithJdk;

  /** The class loader only supplies class files; none of its classes runs on this JVM. */
  public Explorer(ClassLoader classFiles) {
    this(classFiles, false);
  }

  /** See {@link Orderings#isStrictWithJdk}. */
  public Explorer(ClassLoader classFiles, boolean strictWithJdk) {
    this.strictWithJdk = strictWithJdk;
    machine = new Machine(classFiles, new Library());
  }

  public Exploration explore(TestMethod test, Budget budget, Progress progress) {
    return search(Entry.of(machine, test), Orderings.AS_WRITTEN, budget, 1, progress);
  }

  /** Explores the test, and then each weakening in the classes whose names are {@code wanted}. */
  public Survey weaken(
      TestMethod test, Predicate<String> wanted, Budget budget, Progress progress) {
    long start = System.nanoTime();
    VmMethod entry = Entry.of(machine, test);
    Weakening.Census census = new Weakening.Census();
    Exploration asWritten = search(entry, census, share(budget, budget.time(), 4), 1, progress);
    List<Weakened> results = new ArrayList<>();
    List<Weakening> all =
        census.weakenings().stream()
            .filter(w -> wanted.test(w.site().method.owner.javaName()))
            .toList();
    boolean noticed = false;
    for (int i = 0; i < all.size() && asWritten.failure().isEmpty(); i++) {
      Weakening weakening = all.get(i);
      if (!(noticed && weakening.isLastResort())) {
        progress.update(i, all.size(), "weakenings");
        Budget part =
            share(budget, budget.time().minusNanos(System.nanoTime() - start), all.size() - i);
        Exploration result = search(entry, weakening, part, FEWEST_RUNS_WEAKENED, Progress.SILENT);
        results.add(new Weakened(weakening.site().place(), weakening.change(), result));
        noticed = result.failure().isPresent();
      }
    }
    return new Survey(asWritten, results);
  }

  private static Budget share(Budget budget, Duration left, int parts) {
    Duration part = Collections.max(List.of(left.dividedBy(parts), Duration.ofMillis(1)));
    return new Budget(budget.runs(), part, budget.seed());
  }

  private Exploration search(
      VmMethod entry, Orderings orderings, Budget budget, int fewestRuns, Progress progress) {
    long start = System.nanoTime();
    Sampler sampler =
        new Sampler(machine, entry, strictWithJdk ? orderings.strictWithJdk() : orderings);
    Trial trial = sampler.ordinary();
    boolean startsThreads = trial.threads() > 1;
    long seed = budget.seed();
    for (int runs = 1; ; runs++) {
      if (trial.failed()) {
        boolean quick = orderings instanceof Weakening || !startsThreads;
        return new Exploration(
            runs, startsThreads, Optional.of(report(sampler, trial, seed, quick)));
      }
      Duration spent = Duration.ofNanos(System.nanoTime() - start);
      boolean isOwed = runs < fewestRuns && spent.compareTo(LONGEST_FOR_FEWEST_RUNS) < 0;
      // The second run is the first that the seed decides, so a replay must always reach it.
      boolean isOver =
          runs > 1 && (runs >= budget.runs() || (spent.compareTo(budget.time()) >= 0 && !isOwed));
      if (isOver || !startsThreads) {
        return new Exploration(runs, startsThreads, Optional.empty());
      }
      progress.update(runs, budget.runs(), "runs");
      seed = budget.seed() + runs - 1;
      trial = sampler.sample(seed, true);
    }
  }

  private static Failure report(Sampler patient, Trial found, long seed, boolean quick) {
    Sampler sampler = found.stalled() ? patient.impatient() : patient;
    Shrinker shrinker = new Shrinker(sampler, found, seed);
    Shrinker.Shrunk shrunk = quick ? shrinker.quickly() : shrinker.thoroughly();
    if (found.stalled() && !patient.confirms(shrunk.trial())) {
      shrunk = new Shrinker.Shrunk(found, 0);
      sampler = patient;
    }
    Run run = sampler.trace(shrunk.trial());
    if (run.ending() instanceof Ending.Passed || !Axioms.allow(run)) {
      throw new CannotRun(
          "a run failed, but the model does not confirm it; please report this fault of the"
              + " explorer, with the seed "
              + seed);
    }
    return new Diagnosis(run).failure(seed, shrunk.runsInOrder());
  }
}
