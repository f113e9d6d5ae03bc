package dev.fencelint.rules;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.protocols.Reloads;
import dev.fencelint.protocols.Resetters;
import dev.fencelint.protocols.Scenario;
import dev.fencelint.repair.Remedy;
import dev.fencelint.report.Profile;
import dev.fencelint.report.RuleInfo;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A volatile is tested, and then loaded again and used, while another thread can reset it. */
final class DoubleVolatileLoad implements Rule {
  @Override
  public RuleInfo info() {
    return new RuleInfo(
        "DoubleVolatileLoad",
        "A volatile is tested and loaded again, and another thread can reset it in between.",
        Profile.DEFAULT);
  }

  @Override
  public void check(MethodFacts method, FileAnalysis analysis, Consumer<Hazard> hazards) {
    Reloads reloads = analysis.reloads();
    Resetters resetters = analysis.resetters();
    method
        .sites()
        .flatMap(load -> fragileReload(load, reloads))
        .flatMap(
            reload ->
                resetters
                    .of(reload)
                    .limit(1)
                    .map(
                        reset ->
                            hazard(reload, reset, resetters).pedanticIf(isHabit(reload, analysis))))
        .forEach(hazards);
  }

  private static Stream<Reloads.Reload> fragileReload(Site load, Reloads reloads) {
    return load.access().isLoad()
            && load.access().mode().read().acquires()
            && load.siblings().size() > 1
            && !load.isPrivate()
            && !load.method().isConstructing()
        ? reloads.fragile(load).stream()
        : Stream.empty();
  }

  /** A class that does this throughout does not expect the reset while it is in use. */
  private static boolean isHabit(Reloads.Reload reload, FileAnalysis analysis) {
    return Resetters.areInManyMethods(
        analysis
            .index()
            .readers(reload.tested().variable())
            .filter(load -> fragileReload(load, analysis.reloads()).findAny().isPresent()));
  }

  private static Hazard hazard(Reloads.Reload reload, Site reset, Resetters resetters) {
    Site tested = reload.tested();
    String name = Words.name(tested);
    return new Hazard(
            reload.used(),
            Hazard.Aspect.READ,
            name
                + " is loaded twice, and another thread's store may undo the test before this second load")
        .beside(tested)
        .pedanticIf(
            resetters.isWorkingState(reload)
                || resetters.isLazyUntilClosed(reload)
                || resetters.showsNoThreads(reload))
        .mendedBy(new Remedy.LoadOnce(reload, false))
        .note(tested, "the load that is tested")
        .note(reset, "this store undoes the test")
        .advise("load " + name + " once into a local, then test and use that local")
        .failsIn(Scenario.reload(reload.loads(), resetters.setter(reload), Optional.of(reset)));
  }
}
