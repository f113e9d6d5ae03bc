package dev.fencelint.rules;

import dev.fencelint.analysis.MethodFacts;
import dev.fencelint.analysis.Site;
import dev.fencelint.analysis.Spins;
import dev.fencelint.analysis.View;
import dev.fencelint.repair.Remedy;
import dev.fencelint.report.Profile;
import dev.fencelint.report.RuleInfo;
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
  public void check(MethodFacts method, View view, Consumer<Hazard> hazards) {
    Spins.in(method)
        .filter(load -> !load.isPrivate())
        .forEach(load -> hazards.accept(hazard(load, view)));
  }

  private static Hazard hazard(Site load, View view) {
    String message =
        "this loop may never see "
            + Words.name(load)
            + " change, since the compiler may read it once and keep the value";
    Hazard hazard =
        new Hazard(load, Hazard.Aspect.READ, message)
            .advise(Words.acquire(load) + ", and leave no write of it plain")
            .mendedBy(new Remedy.MakeAtomic(load));
    view.writers(load.variable())
        .findFirst()
        .ifPresent(
            store -> hazard.note(store, "another thread writes " + Words.name(load) + " here"));
    return hazard;
  }
}
