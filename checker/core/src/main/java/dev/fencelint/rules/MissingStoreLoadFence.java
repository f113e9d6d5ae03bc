package dev.fencelint.rules;

import dev.fencelint.analysis.Handshakes;
import dev.fencelint.analysis.Leg;
import dev.fencelint.analysis.MethodFacts;
import dev.fencelint.analysis.Scenario;
import dev.fencelint.analysis.Site;
import dev.fencelint.analysis.View;
import dev.fencelint.ir.Order;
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
  public void check(MethodFacts method, View view, Consumer<Hazard> hazards) {
    view.handshakes().in(method).map(MissingStoreLoadFence::hazard).forEach(hazards);
  }

  private static Hazard hazard(Handshakes.Handshake handshake) {
    Site store = handshake.weak().from();
    Site load = handshake.weak().to();
    Leg other = handshake.other();
    String outcome =
        switch (handshake.decision().kind()) {
          case WAKE -> "the wake-up is skipped";
          case WAIT -> "this thread waits with no wake-up to come";
          case RESUME -> "the work is left undone";
          case CLEAN_UP -> "neither cleans up";
          case EXCLUSION, PROTECTION -> "both go ahead";
          case TASK -> "neither makes the call that depends on it";
        };
    boolean loadIsWeak = store.access().mode().write() == Order.VOLATILE;
    String message =
        Words.name(load)
            + " may be read before the store to "
            + Words.name(store)
            + " is visible, so two threads can miss each other and "
            + outcome;
    return new Hazard(loadIsWeak ? load : store, Hazard.Aspect.OPERATION, message)
        .beside(loadIsWeak ? store : load)
        .note(
            loadIsWeak ? store : load,
            loadIsWeak ? "the store to " + Words.name(store) : "the load of " + Words.name(load))
        .note(other.from(), "the other thread writes " + Words.name(load) + " here")
        .note(other.to(), "and then reads " + Words.name(store) + " here")
        .advise("add VarHandle.fullFence() between the store and the load, or make both volatile")
        .failsIn(Scenario.handshake(handshake.weak(), other));
  }
}
