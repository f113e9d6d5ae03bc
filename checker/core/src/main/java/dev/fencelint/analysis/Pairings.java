package dev.fencelint.analysis;

import dev.fencelint.analysis.Publications.Cover;
import dev.fencelint.ir.Event.Assume;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.Parameter;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Tells whether what a reader goes on to read is what a store has published. */
final class Pairings {
  private final View view;
  private final Map<List<Variable>, Boolean> announced = new HashMap<>();
  private final Map<Site, Set<Value>> stored = new HashMap<>();
  private final Map<Site, Boolean> incidental = new HashMap<>();

  Pairings(View view) {
    this.view = view;
  }

  /** What a follow reads of a store's publication, if the load could have seen that store. */
  Optional<Publication> reachedBy(Follow follow, Site store, Cover cover) {
    Value loaded = follow.load().node().result();
    if (stored.computeIfAbsent(store, site -> Graph.origins(site.access().stored())).stream()
        .noneMatch(value -> follow.trail().admits(loaded, value))) {
      return Optional.empty();
    }
    return switch (follow.kind()) {
      case READ ->
          view.publications()
              .ofValue(store, cover)
              .filter(value -> mayHaveWritten(value, follow.use()));
      case CALL, RETURN -> view.publications().ofValue(store, cover);
      case INDEX ->
          view.publications()
              .ofValue(store, cover)
              .filter(address -> address.data().variable().equals(follow.use().variable()))
              .or(() -> guarded(follow, store, cover).filter(flag -> isProtocol(flag, follow)));
      case GUARD ->
          guarded(follow, store, cover)
              .filter(flag -> isProtocol(flag, follow) && isSignalFor(follow, store));
    };
  }

  /** A field that the builder of a new object left alone has no value that a reader could miss. */
  private boolean mayHaveWritten(Publication publication, Site read) {
    Site store = publication.store();
    Set<Value> origins = Graph.origins(store.access().stored());
    return !(read.access().target() instanceof FieldOf)
        || origins.stream()
            .anyMatch(origin -> !origin.equals(Value.NULL) && !store.method().isNew(origin))
        || store.graph().nodes().stream()
            .anyMatch(
                node ->
                    origins.stream()
                        .anyMatch(
                            origin ->
                                node.event() instanceof Call call
                                    ? view.publications().builds(node, origin)
                                        || call.arguments().contains(origin)
                                    : view.publications().builds(node, origin)
                                        && store.at(node).variable().equals(read.variable())));
  }

  private Optional<Publication> guarded(Follow follow, Site store, Cover cover) {
    Site read = follow.use();
    if (read.variable().equals(store.variable()) && follow.kind() == Follow.Kind.INDEX) {
      return Optional.empty();
    }
    return view.publications()
        .ofFlag(store, read.variable(), cover)
        .filter(
            flag -> read.access().mode().read().isRelaxed() && !flag.data().samePlace(store.node()))
        .filter(
            flag ->
                !read.variable().equals(store.variable())
                    || (areNeighbours(flag.data(), store) && areNeighbours(read, follow.load())))
        .filter(flag -> view.races().mayRace(flag.data(), read, store.variable()));
  }

  /**
   * Whether the reader goes on to the data because it has seen something other than the first
   * value.
   */
  private boolean isSignalFor(Follow follow, Site store) {
    Site load = follow.load();
    Guards guards = view.guards();
    return follow.trail().nodes().stream()
        .filter(
            way ->
                way.event() instanceof Assume
                    && Graph.inputs(Fact.at(way).test()).contains(load.node().result()))
        .filter(way -> !guards.meansUnset(load, way).orElse(!store.isAtomic()))
        .anyMatch(way -> guards.relies(load, way, follow.trail().node()));
  }

  /**
   * Whether two writes and two reads belong together, and do not just happen to come in this order.
   * Statistics and hints are written in any order, and their readers do not mind.
   */
  private boolean isProtocol(Publication flag, Follow follow) {
    Site store = flag.store();
    Site data = flag.data();
    if (Sharing.isDeclared(store.variable())) {
      return true;
    } else if (data.access().isUpdate()
        || data.access().stored().equals(Value.NULL)
        || isOfAnyInstance(data, store)
        || incidental.computeIfAbsent(follow.use(), read -> isRechecked(read) || isCounted(read))) {
      return false;
    }
    boolean alwaysAnnounced =
        announced.computeIfAbsent(
            List.of(data.variable(), store.variable()),
            pair -> isAlwaysAnnounced(data.variable(), store.variable()));
    boolean together = data.visibleFrame().equals(store.visibleFrame());
    if (Publications.releases(store) || Follows.isAcquiring(follow.load())) {
      return alwaysAnnounced || together;
    }
    boolean tallies = data.isAtomic() && view.guards().isStep(data) && view.guards().isStep(store);
    return alwaysAnnounced && !tallies && (together || data.access().isPlain());
  }

  /**
   * One plain flag for a whole class says nothing of the instance that a reader happens to have.
   */
  private static boolean isOfAnyInstance(Site data, Site flag) {
    return !flag.isAtomic()
        && flag.access().target() instanceof FieldOf of
        && of.field().is(Trait.STATIC)
        && data.access().target().holder() instanceof Parameter;
  }

  private boolean isAlwaysAnnounced(Variable data, Variable flag) {
    return view.writers(data)
        .filter(write -> !(write.access().stored() instanceof Constant) && !write.isBareAccessor())
        .allMatch(
            write ->
                write.method().accessesTo(flag).stream()
                    .anyMatch(
                        node ->
                            node.access().writes() && write.graph().reaches(write.node(), node)));
  }

  /** Whether a read only decides if it is worth taking a lock, under which it is made again. */
  private static boolean isRechecked(Site read) {
    return !read.isLocked()
        && !read.graph().waysOn(read.node()).isEmpty()
        && read.siblings().stream()
            .anyMatch(
                node ->
                    node.access().isLoad()
                        && read.graph().precedes(read.node(), node)
                        && read.at(node).isLocked());
  }

  /** Whether a read only serves to step its variable, as a thread does with its own counter. */
  private boolean isCounted(Site read) {
    return read.siblings().stream()
        .anyMatch(
            node ->
                view.guards().isStep(read.at(node))
                    && node.access().stored().mentions(read.node().result()));
  }

  /**
   * Within one array or field, a flag speaks only for what is found by the same index or holder.
   */
  private static boolean areNeighbours(Site data, Site flag) {
    Value index = flag.access().target().index();
    return data.access().target() instanceof ElementOf
        && (index instanceof Constant
            || !Collections.disjoint(
                Graph.inputs(index), Graph.inputs(data.access().target().index())));
  }
}
