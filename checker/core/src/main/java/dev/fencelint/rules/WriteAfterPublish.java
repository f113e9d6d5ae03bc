package dev.fencelint.rules;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.protocols.LateWrites;
import dev.fencelint.protocols.Scenario;
import dev.fencelint.report.Profile;
import dev.fencelint.report.RuleInfo;
import java.util.function.Consumer;

/** A field gets its first value after readers can already reach it. */
final class WriteAfterPublish implements Rule {
  @Override
  public RuleInfo info() {
    return new RuleInfo(
        "WriteAfterPublish",
        "A field is first written after lock-free readers can reach its object.",
        Profile.DEFAULT);
  }

  @Override
  public void check(MethodFacts method, FileAnalysis analysis, Consumer<Hazard> hazards) {
    analysis
        .sentObjects()
        .lateWritesIn(method)
        .map(late -> hazard(late, "its object was stored in"))
        .forEach(hazards);
    analysis.sentObjects().afterStartIn(method).map(WriteAfterPublish::afterStart).forEach(hazards);
    method
        .sites()
        .filter(store -> store.access().writes())
        .forEach(
            store -> {
              analysis
                  .lateWrites()
                  .toObjectOf(store)
                  .map(late -> hazard(late, "its object was stored in"))
                  .forEach(hazards);
              analysis
                  .lateWrites()
                  .toCollectionOf(store)
                  .flatMap(late -> analysis.sharing().of(store).map(lateFill(late)::sharedBy))
                  .ifPresent(hazards);
              analysis
                  .lateWrites()
                  .announcedBy(store)
                  .map(late -> hazard(late, "it was announced through").pedanticIf(true))
                  .forEach(hazards);
            });
  }

  private static Hazard hazard(LateWrites.LateWrite late, String how) {
    Site store = late.writer().from();
    Site write = late.writer().to();
    String message =
        Words.name(write)
            + " is first written after "
            + how
            + " "
            + Words.name(store)
            + (late.reader().to().access().isFinal()
                ? ", so being final does not keep another thread from finding it unset"
                : ", so another thread may find it unset");
    return new Hazard(write, Hazard.Aspect.OPERATION, message)
        .beside(store)
        .note(store, "the store that readers see")
        .note(late.reader().from(), "another thread reads " + Words.name(store) + " here")
        .note(late.reader().to(), "and then reads " + Words.name(write) + " here")
        .advise(
            write.access().stored().equals(store.node().result())
                ? "write " + Words.name(write) + " first, and publish with compareAndSet in a loop"
                : "write " + Words.name(write) + " before the store to " + Words.name(store))
        .failsIn(Scenario.lateWrite(late.writer(), late.reader()));
  }

  private static Hazard afterStart(LateWrites.LateWrite late) {
    Site write = late.writer().to();
    return new Hazard(
            write,
            Hazard.Aspect.OPERATION,
            Words.name(write)
                + " is first written after the constructor has started a thread, which may find it unset")
        .beside(late.writer().from())
        .alsoExplains(late.reader().to())
        .note(late.writer().from(), "the thread is started here")
        .note(late.reader().to(), "and reads " + Words.name(write) + " here")
        .advise("start the thread after every field is written");
  }

  private static Hazard lateFill(LateWrites.LateWrite late) {
    Site store = late.writer().from();
    return new Hazard(
            store,
            Hazard.Aspect.OPERATION,
            "the collection in "
                + Words.name(store)
                + " is filled only after this store, so another thread may find it incomplete")
        .beside(late.writer().to())
        .note(late.writer().to(), "it is filled here")
        .note(late.reader().from(), "another thread reads " + Words.name(store) + " here")
        .note(late.reader().to(), "and uses the collection here")
        .advise("fill the collection in a local, and then store it")
        .failsIn(Scenario.lateWrite(late.writer(), late.reader()));
  }
}
