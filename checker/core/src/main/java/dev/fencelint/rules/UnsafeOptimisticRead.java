package dev.fencelint.rules;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.protocols.MismatchedIndexes;
import dev.fencelint.protocols.OptimisticWrites;
import dev.fencelint.protocols.Scenario;
import dev.fencelint.protocols.Validations;
import dev.fencelint.report.Profile;
import dev.fencelint.report.RuleInfo;
import java.util.function.Consumer;

/** A version check that does not cover the data which it is meant to validate. */
final class UnsafeOptimisticRead implements Rule {
  @Override
  public RuleInfo info() {
    return new RuleInfo(
        "UnsafeOptimisticRead",
        "A version check can pass although the data that it validates has changed.",
        Profile.DEFAULT);
  }

  @Override
  public void check(MethodFacts method, FileAnalysis analysis, Consumer<Hazard> hazards) {
    analysis.optimisticWrites().in(method).map(UnsafeOptimisticRead::write).forEach(hazards);
    Validations validations = analysis.validations();
    method
        .sites()
        .forEach(
            site -> {
              if (site.access().writes()) {
                validations
                    .unfencedWriter(site)
                    .map(UnsafeOptimisticRead::writer)
                    .or(
                        () ->
                            analysis
                                .optimisticWrites()
                                .properWriter(site)
                                .map(proper -> underReadLock(site, proper)))
                    .ifPresent(hazards);
              } else {
                validations
                    .unfencedReader(site)
                    .map(UnsafeOptimisticRead::reader)
                    .or(() -> validations.openedForCallers(site).map(bump -> bareCheck(site, bump)))
                    .or(
                        () ->
                            analysis
                                .mismatchedIndexes()
                                .at(site)
                                .map(UnsafeOptimisticRead::mismatch))
                    .ifPresent(hazards);
              }
            });
  }

  private static Hazard reader(Validations.Validation validation) {
    Site data = validation.reader().from();
    Site check = validation.reader().to();
    String message =
        dataOf(data)
            + " may be read after this load of "
            + Words.name(check)
            + ", so the check can pass on data that has changed";
    return new Hazard(check, Hazard.Aspect.READ, message)
        .beside(data)
        .alsoExplains(data)
        .note(data, "the read that the check is meant to validate")
        .note(validation.writer().from(), "another thread changes " + Words.name(check) + " here")
        .note(validation.writer().to(), "and then writes the data here")
        .advise("add VarHandle.loadLoadFence() before this load")
        .failsIn(validation.scenario());
  }

  private static Hazard writer(Validations.Validation validation) {
    Site bump = validation.writer().from();
    Site data = validation.writer().to();
    String message =
        "the later write to "
            + dataOf(data)
            + " may be visible before this write to "
            + (bump.sameVariable(data.node()) ? "the version" : Words.name(bump))
            + ", so a reader's check can pass on data that has changed";
    return new Hazard(bump, Hazard.Aspect.OPERATION, message)
        .beside(data)
        .note(data, "the write of the data")
        .note(validation.reader().from(), "another thread reads the data here")
        .note(validation.reader().to(), "and validates it here")
        .advise("add VarHandle.storeStoreFence() after this write")
        .failsIn(validation.scenario());
  }

  private static Hazard bareCheck(Site check, Site bump) {
    return new Hazard(
            check,
            Hazard.Aspect.READ,
            "a caller's earlier reads may happen after this load of "
                + Words.name(check)
                + ", so the check can pass on data that has changed")
        .note(
            bump,
            "writers change "
                + Words.name(bump)
                + " here, and fence before their callers write the data")
        .failsIn(Scenario.validationForCallers(bump, check))
        .advise("add VarHandle.loadLoadFence() before this load");
  }

  private static Hazard mismatch(MismatchedIndexes.Mismatch mismatch) {
    String message =
        Words.name(mismatch.index())
            + " may not match "
            + Words.name(mismatch.array())
            + " before validation, so this index can be out of bounds";
    return new Hazard(mismatch.element(), Hazard.Aspect.READ, message)
        .beside(mismatch.index())
        .note(mismatch.index(), "the index comes from this read")
        .note(mismatch.array(), "the array comes from this one")
        .advise("bound the index by the array's own length, or validate before indexing");
  }

  private static Hazard write(OptimisticWrites.OptimisticWrite found) {
    Site write = found.write();
    String what =
        write.node().writes()
            ? Words.name(write) + " is written"
            : Words.code(write, "this call") + " changes shared state";
    return new Hazard(
            write,
            Hazard.Aspect.WRITE,
            what
                + " under an optimistic stamp, which keeps no other writer out and which readers do not notice")
        .beside(found.stamp())
        .note(found.stamp(), "the stamp is taken here")
        .advise("take the write lock");
  }

  private static Hazard underReadLock(Site write, Site proper) {
    return new Hazard(
            write,
            Hazard.Aspect.WRITE,
            Words.name(write)
                + " is written under a read lock, which other readers hold at the same time")
        .note(proper, "elsewhere it is written under the write lock")
        .advise("take the write lock");
  }

  private static String dataOf(Site site) {
    return site.node().event() instanceof Access
        ? Words.name(site)
        : "the state of the object in " + Words.name(site);
  }
}
