package dev.fencelint.repair;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.facts.Site;
import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.FenceKind;
import dev.fencelint.ir.Order;
import dev.fencelint.model.Model;
import dev.fencelint.proof.Pattern;
import dev.fencelint.protocols.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Picks the repair for a hazard. */
public final class Repairs {
  /** Bounds the search when several threads need a change. */
  private static final int MOST_COMBINATIONS = 64;

  private final FileAnalysis analysis;
  private final Rewriter rewriter;
  private final Modes modes;
  private final Orderings orderings;
  private final WholeVariables variables;

  public Repairs(FileAnalysis analysis, Rewriter rewriter) {
    this.analysis = analysis;
    this.rewriter = rewriter;
    modes = new Modes(analysis, rewriter);
    variables = new WholeVariables(analysis, modes);
    orderings = new Orderings(analysis.index(), rewriter, modes, new Fences(analysis, rewriter));
  }

  /** What a rule has asked for, if there is a safe edit for it. */
  public Optional<Repair> of(Remedy remedy) {
    Stream<Repair> repairs = Stream.empty();
    if (remedy instanceof Remedy.LoadOnce once) {
      repairs = SingleLoads.of(once.reload(), analysis, rewriter);
    } else if (remedy instanceof Remedy.DeclareVolatile racy) {
      repairs = variables.makeVolatile(racy.access());
    } else if (remedy instanceof Remedy.MakeAtomic plain) {
      // A store needs only to be opaque, and volatile would put a full fence behind each.
      repairs =
          plain.access().access().isLoad()
              ? variables.makeAwaitable(plain.access())
              : modes.atLeast(plain.access(), mode -> true);
    } else if (remedy instanceof Remedy.StrongCas weak) {
      repairs = modes.atLeast(weak.cas(), mode -> !mode.weak());
    } else if (remedy instanceof Remedy.DropFence spare) {
      repairs =
          Repair.of(
              "remove this fence",
              rewriter.remove(spare.fence().node().span(), spare.neighbour().node().span()),
              pattern -> weakened(pattern, spare));
    }
    return repairs.findFirst();
  }

  /**
   * The first change to the faulty access's thread that the spec model accepts. If the other
   * threads lack ordering too, so that none is enough, the first that mends them as well.
   */
  public Optional<Repair> forbidding(Pattern pattern, Site fault) {
    Scenario scenario = pattern.scenario();
    List<Integer> faulty = scenario.threadsOf(fault);
    List<Repair> candidates = new ArrayList<>();
    // A CAS may publish in one thread and lose in another, whose rare path is the cheaper place.
    faulty.forEach(thread -> candidates.addAll(0, orderings.of(scenario, thread)));
    Optional<Repair> accepted = firstAccepted(candidates, pattern);
    for (int thread = 0; accepted.isEmpty() && thread < scenario.threads().size(); thread++) {
      List<Repair> others =
          faulty.equals(List.of(thread)) ? List.of() : orderings.of(scenario, thread);
      List<Repair> combined =
          candidates.stream()
              .flatMap(own -> others.stream().flatMap(other -> own.and(other).stream()))
              .limit(MOST_COMBINATIONS)
              .toList();
      accepted = firstAccepted(combined, pattern);
      candidates.addAll(combined);
    }
    return accepted;
  }

  /** The pattern once the ordering that a rule calls needless has gone. */
  public static Pattern weakened(Pattern pattern, Remedy.Weakening weakening) {
    if (weakening instanceof Remedy.DropFence spare) {
      return pattern.withoutFence(
          pattern.scenario().threadsOf(spare.fence()).get(0), spare.fence().node());
    } else if (weakening instanceof Remedy.RelaxCas strong) {
      AccessMode plain = new AccessMode(AccessMode.Kind.CAS, Order.PLAIN, Order.PLAIN, true);
      return pattern.withMode(strong.cas()::equals, mode -> plain);
    }
    Site load = ((Remedy.DeferAcquire) weakening).load();
    return pattern
        .withMode(load::equals, mode -> AccessMode.load(Order.OPAQUE))
        .withFence(pattern.scenario().threadsOf(load).get(0), FenceKind.ACQUIRE);
  }

  private static Optional<Repair> firstAccepted(List<Repair> candidates, Pattern pattern) {
    return candidates.stream()
        .filter(repair -> repair.effect().apply(pattern).isForbiddenBy(Model.SPEC))
        .findFirst();
  }
}
