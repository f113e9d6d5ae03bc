package dev.fencelint.repair;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.facts.Site;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.protocols.Reloads.Reload;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Keeps ordering from passing for the cure of a test that another thread can undo. No mode stops a
 * reset between the test and a second load, but a stronger one would silence the finding.
 */
final class Resets {
  private final FileAnalysis analysis;
  private final Rewriter rewriter;

  Resets(FileAnalysis analysis, Rewriter rewriter) {
    this.analysis = analysis;
    this.rewriter = rewriter;
  }

  /** Whether no code, in view or not, can store a value that fails the test. */
  boolean cannotUndo(Reload reload) {
    Site tested = reload.tested();
    boolean contents = !(tested.access().target() instanceof FieldOf);
    return analysis.resetters().staysPassed(reload)
        && tested.variable().field().filter(it -> rewriter.isConfined(it, contents)).isPresent();
  }

  /**
   * Whether some of the reads of a site's variable that are to be made stronger take part in such a
   * race.
   */
  boolean wouldHideRace(Site site, Predicate<Site> changed) {
    return Stream.concat(Stream.of(site), analysis.index().readers(site.variable()))
        .filter(load -> load.access().isLoad() && load.access().mode().read().isRelaxed())
        .flatMap(load -> analysis.reloads().of(load).stream())
        .filter(reload -> changed.test(reload.loads().from()) || changed.test(reload.loads().to()))
        .anyMatch(reload -> !isUnderWritersLock(reload) && !cannotUndo(reload));
  }

  private boolean isUnderWritersLock(Reload reload) {
    return reload.loads().from().sharesLockWith(reload.loads().to())
        && !analysis.threads().mayChange(reload.tested());
  }
}
