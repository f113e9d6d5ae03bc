package dev.fencelint.repair;

import dev.fencelint.facts.PathSegment;
import dev.fencelint.facts.Site;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.FenceKind;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.protocols.Scenario;
import dev.fencelint.protocols.Scenario.Action;
import dev.fencelint.protocols.Scenario.Actor;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The ways to keep the two accesses of one thread in order, cheapest first. */
final class Orderings {
  private final AccessIndex index;
  private final Rewriter rewriter;
  private final Modes modes;
  private final Fences fences;

  Orderings(AccessIndex index, Rewriter rewriter, Modes modes, Fences fences) {
    this.index = index;
    this.rewriter = rewriter;
    this.modes = modes;
    this.fences = fences;
  }

  List<Repair> of(Scenario scenario, int thread) {
    Actor actor = scenario.threads().get(thread);
    if (actor.actions().size() < 2
        || actor.actions().stream().anyMatch(it -> it.site().isEmpty())) {
      return List.of();
    }
    Action first = actor.actions().get(0);
    Action last = actor.actions().get(1);
    PathSegment segment =
        new PathSegment(first.site().orElseThrow(), last.site().orElseThrow(), actor.path());
    boolean writes =
        scenario.shape() == Scenario.Shape.HANDOVER
            ? last.part() != Scenario.Part.DATA
            : last.act().writes();
    Stream<Repair> repairs =
        switch (scenario.shape()) {
          case HANDOVER ->
              writes ? release(thread, segment, last) : acquire(thread, segment, first);
          case LATE_WRITE ->
              writes ? earlierWrite(thread, segment) : acquire(thread, segment, first);
          case VALIDATION -> writes ? storeStore(thread, segment) : loadLoad(thread, segment);
          case HANDSHAKE -> storeLoad(thread, segment, first, last);
          case RELOAD -> acquireFirst(first);
        };
    return repairs.toList();
  }

  private Stream<Repair> acquire(int thread, PathSegment segment, Action load) {
    return Stream.of(
            load.access().stream().flatMap(modes::sibling),
            load.access().stream().flatMap(site -> fences.onRarePath(thread, segment)),
            inOrder(
                load,
                () ->
                    Stream.concat(
                        fences.afterStart(thread, segment, FenceKind.ACQUIRE),
                        fences.beforeEnd(thread, segment, FenceKind.ACQUIRE))))
        .flatMap(repairs -> repairs);
  }

  // Two opaque loads are coherent, but would still be two loads of which one is relaxed.
  private Stream<Repair> acquireFirst(Action load) {
    return load.access().stream()
        .flatMap(
            site ->
                Stream.concat(
                    modes.atLeast(site, mode -> mode.read().acquires()),
                    modes.declareVolatile(site)));
  }

  private Stream<Repair> release(int thread, PathSegment segment, Action store) {
    Supplier<Stream<Repair>> fence = () -> fences.beforeEnd(thread, segment, FenceKind.RELEASE);
    return store.access().filter(this::isSteppedElsewhere).isPresent()
        ? fence.get()
        : inOrder(store, fence);
  }

  /**
   * Whether another relaxed store carries this one's value on. Its readers would get nothing from a
   * releasing mode here, whereas a fence covers all later stores.
   */
  private boolean isSteppedElsewhere(Site store) {
    return index
        .writers(store.variable())
        .filter(other -> !other.visibleSpan().equals(store.visibleSpan()))
        .filter(other -> other.isRelaxed() && !other.access().isUpdate() && !other.isPrivate())
        .anyMatch(
            other ->
                other
                    .access()
                    .stored()
                    .mentions(leaf -> leaf instanceof Result read && other.samePlace(read.node())));
  }

  // A stronger mode would order one access to the data, and there are usually several.
  private Stream<Repair> storeStore(int thread, PathSegment segment) {
    return Stream.concat(
        fences.afterStart(thread, segment, FenceKind.STORE_STORE),
        fences.beforeEnd(thread, segment, FenceKind.STORE_STORE));
  }

  private Stream<Repair> loadLoad(int thread, PathSegment segment) {
    return Stream.concat(
        fences.beforeEnd(thread, segment, FenceKind.LOAD_LOAD),
        fences.afterStart(thread, segment, FenceKind.LOAD_LOAD));
  }

  private Stream<Repair> storeLoad(int thread, PathSegment segment, Action store, Action load) {
    return Stream.of(
            store.access().stream().flatMap(modes::sibling),
            store.access().stream().flatMap(modes::stronger),
            inOrder(
                load,
                () ->
                    Stream.concat(
                        fences.afterStart(thread, segment, FenceKind.FULL),
                        fences.beforeEnd(thread, segment, FenceKind.FULL))),
            store.access().stream().flatMap(modes::declareVolatile))
        .flatMap(repairs -> repairs);
  }

  private Stream<Repair> earlierWrite(int thread, PathSegment segment) {
    Site store = segment.from();
    Site write = segment.to();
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
  private Stream<Repair> inOrder(Action move, Supplier<Stream<Repair>> fence) {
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
