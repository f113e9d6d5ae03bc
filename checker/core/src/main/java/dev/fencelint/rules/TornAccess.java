package dev.fencelint.rules;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.repair.Remedy;
import dev.fencelint.report.Profile;
import dev.fencelint.report.RuleInfo;
import java.util.Set;
import java.util.function.Consumer;

/** A plain write of 64 bits, which a 32-bit JVM may split in two. */
final class TornAccess implements Rule {
  private static final Set<String> WIDE = Set.of("long", "double");

  @Override
  public RuleInfo info() {
    return new RuleInfo(
        "TornAccess",
        "A plain write to a long or double can be seen half done by an atomic read.",
        Profile.PEDANTIC);
  }

  @Override
  public void check(MethodFacts method, FileAnalysis analysis, Consumer<Hazard> hazards) {
    for (Site store : method.relaxedWrites()) {
      Access access = store.access();
      if (access.isPlain()
          && access.target() instanceof FieldOf of
          && WIDE.contains(of.field().type().name())
          && !of.field().is(Trait.VOLATILE)) {
        analysis
            .threads()
            .readersAgainst(store)
            .filter(load -> !load.access().isPlain())
            .findFirst()
            .ifPresent(load -> hazards.accept(hazard(store, load)));
      }
    }
  }

  private static Hazard hazard(Site store, Site load) {
    return new Hazard(
            store,
            Hazard.Aspect.WRITE,
            "a 32-bit JVM may write "
                + Words.name(store)
                + " in two halves, so another thread can read half of each value")
        .note(load, "another thread reads " + Words.name(load) + " atomically here")
        .mendedBy(new Remedy.MakeAtomic(store))
        .advise("write " + Words.name(store) + " with setOpaque or a stronger mode");
  }
}
