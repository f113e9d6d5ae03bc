package dev.fencelint.rules;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.PathSegment;
import dev.fencelint.facts.Site;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Order;
import dev.fencelint.protocols.Handshakes;
import dev.fencelint.report.Profile;
import dev.fencelint.report.RuleInfo;
import java.util.function.Consumer;

/** Two threads each write and then read, and can both miss the other's write. */
final class MissingStoreLoadFence implements Rule {
  @Override
  public RuleInfo info() {
    return new RuleInfo(
        "MissingStoreLoadFence",
        "Two threads each store and then load, and can both miss the other's store.",
        Profile.DEFAULT);
  }

  @Override
  public void check(MethodFacts method, FileAnalysis analysis, Consumer<Hazard> hazards) {
    analysis.handshakes().in(method).map(MissingStoreLoadFence::hazard).forEach(hazards);
  }

  private static Hazard hazard(Handshakes.Handshake handshake) {
    Site first = handshake.weak().from();
    Site load = handshake.weak().to();
    PathSegment other = handshake.other();
    String outcome =
        switch (handshake.decision()) {
          case WAKE -> "the wake-up is skipped";
          case WAIT -> "this thread waits with no wake-up to come";
          case RESUME -> "the work is left undone";
          case CLEAN_UP -> "neither cleans up";
          case EXCLUSION, PROTECTION -> "both go ahead";
          case TASK -> "neither makes the call that depends on it";
        };
    String earlier =
        first.node().writes()
            ? "the store to " + Words.name(first)
            : first.node().reads()
                ? "the store that the load of " + Words.name(first) + " saw"
                : "the caller's store";
    boolean isLoadInView = load.node().reads() || load.node().role().receives();
    String message =
        (isLoadInView
                ? (first.node().writes() && first.sameVariable(load.node())
                        ? "the other thread's "
                        : "")
                    + Words.name(load)
                : "the caller's condition")
            + " may be read before "
            + earlier
            + " is visible"
            + (first.node().writes() || !first.node().reads() ? "" : " to all")
            + ", so two threads can miss each other and "
            + outcome;
    boolean loadIsWeak =
        isLoadInView && (!first.node().writes() || first.access().mode().write() == Order.VOLATILE);
    return new Hazard(loadIsWeak ? load : first, Hazard.Aspect.OPERATION, message)
        .beside(loadIsWeak ? first : load)
        .note(
            loadIsWeak ? first : load,
            loadIsWeak
                ? (first.node().event() instanceof Access
                    ? (first.node().writes() ? earlier : "the load of " + Words.name(first))
                    : "the caller comes here from its store")
                : isLoadInView
                    ? "the load of " + Words.name(load)
                    : "the caller's code goes on here")
        .note(
            other.from(),
            other.from().node().id() == 0
                ? "the other thread comes here from its own store"
                : "the other thread writes " + Words.name(other.from()) + " here")
        .note(
            other.to(),
            other.to().node().reads()
                ? "and then reads " + Words.name(other.to()) + " here"
                : "and then its caller's code goes on here")
        .noteCallees(handshake.weak(), "full fence")
        .advise("add VarHandle.fullFence() between the two accesses, or make both volatile")
        .failsIn(handshake.scenario());
  }
}
