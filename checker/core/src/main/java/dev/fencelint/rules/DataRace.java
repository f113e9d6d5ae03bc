package dev.fencelint.rules;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.flow.Provenance;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Value.Operation;
import dev.fencelint.repair.Remedy;
import dev.fencelint.report.Profile;
import dev.fencelint.report.RuleInfo;
import dev.fencelint.threads.Guards;
import dev.fencelint.threads.Race;
import dev.fencelint.threads.Root;
import java.util.List;
import java.util.function.Consumer;

/** Two threads in view use a plain field with no ordering at all. */
final class DataRace implements Rule {
  @Override
  public RuleInfo info() {
    return new RuleInfo(
        "DataRace",
        "One thread writes a plain field and another reads it, with no ordering.",
        Profile.DEFAULT);
  }

  @Override
  public void check(MethodFacts method, FileAnalysis analysis, Consumer<Hazard> hazards) {
    for (Site read : method.relaxedReads()) {
      analysis
          .sharing()
          .raceOf(read)
          .filter(race -> !isCache(race, analysis.guards()))
          .map(
              race ->
                  hazard(race, analysis.guards())
                      .pedanticIf(
                          !read.graph().isInLoop(read.node())
                              && (isStatistic(race, analysis)
                                  || isSnapshot(race, analysis)
                                  || isAtExit(race)
                                  || analysis.resetters().isUsedFreely(read))))
          .ifPresent(hazards);
    }
  }

  /** A thread that misses a cached value only computes it again. */
  private static boolean isCache(Race race, Guards guards) {
    return race.read().siblings().stream()
            .anyMatch(load -> load.reads() && guards.lazyStore(race.read().at(load)).isPresent())
        || (race.roots().isEmpty() && guards.isLazyStore(race.write()));
  }

  /**
   * A count, or a number that a periodic task works out, does no harm by being late where it is
   * read once and decides nothing.
   */
  private static boolean isStatistic(Race race, FileAnalysis analysis) {
    Site read = race.read();
    boolean isSampled = race.roots().stream().anyMatch(Root::isPeriodic);
    return !race.roots().isEmpty()
        && read.graph().waysOn(read.node()).isEmpty()
        && analysis
            .index()
            .writers(read.variable())
            .anyMatch(store -> analysis.guards().isStep(store) || (isSampled && computes(store)));
  }

  /** One look at a state that a thread keeps changing is out of date with any ordering. */
  private static boolean isSnapshot(Race race, FileAnalysis analysis) {
    Site read = race.read();
    Site write = race.write();
    List<Node> stores = write.siblings().stream().filter(Node::writes).toList();
    return race.roots().size() == 1
        && analysis.threads().isInRoot(write)
        && read.method().calls(Role.START::equals).findAny().isEmpty()
        && stores.stream()
            .anyMatch(first -> stores.stream().anyMatch(later -> replaces(write.at(later), first)));
  }

  private static boolean replaces(Site store, Node first) {
    return !store.node().span().equals(first.span())
        && (store.graph().dominates(first, store.node()) || store.graph().isInLoop(first));
  }

  /** A read that misses a shutdown hook's write might as well have come before it. */
  private static boolean isAtExit(Race race) {
    return race.roots().stream().anyMatch(root -> root.kind() == Root.Kind.AT_EXIT);
  }

  private static boolean computes(Site store) {
    return !store.access().type().name().equals("boolean")
        && Provenance.origins(store.access().stored()).stream()
            .anyMatch(Operation.class::isInstance);
  }

  private static Hazard hazard(Race race, Guards guards) {
    Site read = race.read();
    Site write = race.write();
    String name = Words.name(read);
    String why =
        race.roots().isEmpty()
            ? "its class is declared thread-safe"
            : Words.method(race.roots().get(0).entry()) + " runs on " + thread(race.roots().get(0));
    Hazard hazard =
        new Hazard(
                read,
                Hazard.Aspect.READ,
                "this read of "
                    + name
                    + " may never see another thread's write, since nothing orders the two and "
                    + why)
            .note(write, Words.method(write.visibleFrame().method()) + " writes " + name + " here")
            .mendedBy(new Remedy.DeclareVolatile(read))
            .advise(advice(race, name, guards));
    race.roots()
        .forEach(
            root ->
                hazard.note(
                    root.start(),
                    Words.method(root.entry())
                        + (root.starter().equals(root.entry())
                            ? " is the code of a thread"
                            : " is handed to " + thread(root) + " here")));
    return hazard;
  }

  private static String advice(Race race, String name, Guards guards) {
    String declare = "declare " + name + " volatile";
    if (race.write().isLocked()) {
      return "take the lock that the writer holds, or " + declare;
    } else if (guards.isStep(race.write())) {
      return declare + " if only one thread steps it, and otherwise make it an atomic";
    }
    return race.read().isLocked() ? "take this lock in the writer too, or " + declare : declare;
  }

  private static String thread(Root root) {
    return switch (root.kind()) {
      case THREAD, AT_EXIT -> "a thread of its own";
      case POOL, SERIAL, GIVEN -> "an executor";
    };
  }
}
