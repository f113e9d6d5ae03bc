package dev.fencelint.repair;

import dev.fencelint.analysis.Leg;
import dev.fencelint.analysis.Scenario;
import dev.fencelint.analysis.Scenario.Move;
import dev.fencelint.analysis.Scenario.Strand;
import dev.fencelint.analysis.Site;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.FenceKind;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The ways to keep the two accesses of one thread in order, cheapest first. */
final class Orderings {
  private final Rewriter rewriter;
  private final Modes modes;
  private final Fences fences;

  Orderings(Rewriter rewriter, Modes modes, Fences fences) {
    this.rewriter = rewriter;
    this.modes = modes;
    this.fences = fences;
  }

  List<Repair> of(Scenario scenario, int thread) {
    Strand strand = scenario.threads().get(thread);
    if (strand.moves().size() < 2 || strand.moves().stream().anyMatch(it -> it.site().isEmpty())) {
      return List.of();
    }
    Move first = strand.moves().get(0);
    Move last = strand.moves().get(1);
    Leg leg = new Leg(first.site().orElseThrow(), last.site().orElseThrow(), strand.path());
    boolean writes = last.act().writes();
    Stream<Repair> repairs =
        switch (scenario.shape()) {
          case HANDOVER -> writes ? release(thread, leg, last) : acquire(thread, leg, first);
          case LATE_WRITE -> writes ? earlierWrite(thread, leg) : acquire(thread, leg, first);
          case VALIDATION -> writes ? storeStore(thread, leg) : loadLoad(thread, leg);
          case HANDSHAKE -> storeLoad(thread, leg, first, last);
          case RELOAD -> acquireFirst(first);
        };
    return repairs.toList();
  }

  private Stream<Repair> acquire(int thread, Leg leg, Move load) {
    return Stream.of(
            load.access().stream().flatMap(modes::sibling),
            load.access().stream().flatMap(site -> fences.onRarePath(thread, leg)),
            inOrder(
                load,
                () ->
                    Stream.concat(
                        fences.afterStart(thread, leg, FenceKind.ACQUIRE),
                        fences.beforeEnd(thread, leg, FenceKind.ACQUIRE))))
        .flatMap(repairs -> repairs);
  }

  // Two opaque loads are coherent, but would still be two loads of which one is relaxed.
  private Stream<Repair> acquireFirst(Move load) {
    return load.access().stream()
        .flatMap(
            site ->
                Stream.concat(
                    modes.atLeast(site, mode -> mode.read().acquires()),
                    modes.declareVolatile(site)));
  }

  private Stream<Repair> release(int thread, Leg leg, Move store) {
    return inOrder(store, () -> fences.beforeEnd(thread, leg, FenceKind.RELEASE));
  }

  // A stronger mode would order one access to the data, and there are usually several.
  private Stream<Repair> storeStore(int thread, Leg leg) {
    return Stream.concat(
        fences.afterStart(thread, leg, FenceKind.STORE_STORE),
        fences.beforeEnd(thread, leg, FenceKind.STORE_STORE));
  }

  private Stream<Repair> loadLoad(int thread, Leg leg) {
    return Stream.concat(
        fences.beforeEnd(thread, leg, FenceKind.LOAD_LOAD),
        fences.afterStart(thread, leg, FenceKind.LOAD_LOAD));
  }

  private Stream<Repair> storeLoad(int thread, Leg leg, Move store, Move load) {
    return Stream.of(
            store.access().stream().flatMap(modes::sibling),
            store.access().stream().flatMap(modes::stronger),
            inOrder(
                load,
                () ->
                    Stream.concat(
                        fences.afterStart(thread, leg, FenceKind.FULL),
                        fences.beforeEnd(thread, leg, FenceKind.FULL))),
            store.access().stream().flatMap(modes::declareVolatile))
        .flatMap(repairs -> repairs);
  }

  private Stream<Repair> earlierWrite(int thread, Leg leg) {
    Site store = leg.from();
    Site write = leg.to();
    if (!write.node().frame().encloses(store.node().frame())
        || !store.graph().dominates(store.node(), write.node())
        || !(store.node().event() instanceof Access published)
        || published.isUpdate()
        || store
            .graph()
            .before(write.node())
            .anyMatch(
                node ->
                    write.sameVariable(node)
                        || (store.graph().precedes(store.node(), node)
                            && node.event() instanceof Call call
                            && !Disturbances.isInert(call)))) {
      return Stream.empty();
    }
    return Repair.of(
        "move the write of '%s' before the store to '%s'"
            .formatted(write.variable().name(), store.variable().name()),
        rewriter.moveBefore(write.node().span(), store.node().spanIn(write.node().frame())),
        pattern -> pattern.withLastFirst(thread));
  }

  /**
   * A sibling accessor, a stronger mode, a fence, then {@code volatile}. The fence comes before the
   * mode where that is an accessor's, which has other callers, and last where the file has no
   * handle.
   */
  private Stream<Repair> inOrder(Move move, Supplier<Stream<Repair>> fence) {
    Site site = move.access().orElse(null);
    if (site == null) {
      return fence.get();
    }
    Stream<Repair> mode = modes.stronger(site);
    Stream<Repair> declaration = modes.declareVolatile(site);
    List<Stream<Repair>> order;
    if (!rewriter.usesVarHandle()) {
      order = List.of(mode, declaration, fence.get());
    } else if (site.visibleFrame().equals(site.node().frame())) {
      order = List.of(mode, fence.get(), declaration);
    } else {
      order = List.of(fence.get(), mode, declaration);
    }
    return Stream.concat(modes.sibling(site), order.stream().flatMap(repairs -> repairs));
  }
}
