package dev.fencelint.rules;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Role;
import dev.fencelint.protocols.Spins;
import dev.fencelint.repair.Remedy;
import dev.fencelint.report.Profile;
import dev.fencelint.report.RuleInfo;
import java.util.List;
import java.util.function.Consumer;

/** A loop waits on a plain read, which the compiler may do only once. */
final class PlainSpinLoop implements Rule {
  @Override
  public RuleInfo info() {
    return new RuleInfo(
        "PlainSpinLoop",
        "A loop waits on a plain read, and may never see the value change.",
        Profile.DEFAULT);
  }

  @Override
  public void check(MethodFacts method, FileAnalysis analysis, Consumer<Hazard> hazards) {
    Spins.in(method)
        .filter(load -> !load.isSurelyPrivate() && !isWokenByWriter(load, analysis))
        .forEach(load -> hazards.accept(hazard(load, analysis)));
  }

  private static Hazard hazard(Site load, FileAnalysis analysis) {
    String message =
        "the loop that waits on this read may never see "
            + Words.name(load)
            + " change, since the compiler may read it once and keep the value";
    Hazard hazard =
        new Hazard(load, Hazard.Aspect.READ, message)
            .advise(Words.acquire(load) + ", and leave no write of it plain")
            .mendedBy(new Remedy.MakeAtomic(load));
    analysis
        .index()
        .writers(load.variable())
        .findFirst()
        .ifPresent(
            store -> hazard.note(store, "another thread writes " + Words.name(load) + " here"));
    return hazard;
  }

  /** An interrupt that ends a sleep is ordered after the write. */
  private static boolean isWokenByWriter(Site load, FileAnalysis analysis) {
    List<Site> writers = analysis.index().writers(load.variable()).toList();
    return !writers.isEmpty()
        && writers.stream()
            .allMatch(
                store ->
                    store
                        .graph()
                        .after(store.node(), node -> true)
                        .anyMatch(node -> node.role() == Role.WAKE))
        && load.graph()
            .after(load.node(), node -> true)
            .anyMatch(
                node ->
                    node.event() instanceof Call pause
                        && pause.role() == Role.PAUSE
                        && !pause.arguments().isEmpty());
  }
}
