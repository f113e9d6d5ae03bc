package dev.fencelint.protocols;

import dev.fencelint.facts.Site;
import dev.fencelint.facts.Variable;
import dev.fencelint.flow.Provenance;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Target.CellOf;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Parameter;
import dev.fencelint.link.Mutability;
import dev.fencelint.protocols.Publications.Cover;
import dev.fencelint.threads.Callers;
import dev.fencelint.threads.Guards;
import dev.fencelint.threads.Sharing;
import dev.fencelint.threads.Threads;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells whether what a reader goes on to read is what a store has published. */
public final class Pairings {
  private final AccessIndex index;
  private final Threads threads;
  private final Guards guards;
  private final Publications publications;
  private final Positions positions;
  private final Map<List<Variable>, Boolean> announced = new HashMap<>();
  private final Map<Site, Set<Value>> stored = new HashMap<>();
  private final Map<Site, Boolean> incidental = new HashMap<>();

  public Pairings(
      AccessIndex index,
      Threads threads,
      Callers callers,
      Guards guards,
      Publications publications) {
    this.index = index;
    this.threads = threads;
    this.guards = guards;
    this.publications = publications;
    this.positions = new Positions(index, threads, callers);
  }

  /** What a follow reads of a store's publication, if the load could have seen that store. */
  Optional<Publication> reachedBy(Follow follow, Site store, Cover cover) {
    if (!admits(follow, store)) {
      return Optional.empty();
    }
    return switch (follow.kind()) {
      case READ ->
          publications.ofValue(store, cover).filter(value -> mayHaveWritten(value, follow.use()));
      case WRITE ->
          publications.ofValue(store, cover).filter(value -> overwrites(value, follow.use()));
      case PROCEED -> Optional.empty();
      case CALL, RETURN ->
          publications
              .ofValue(store, cover)
              .filter(
                  value ->
                      value.kind() != Publication.Kind.ADDRESS
                          || positions.isPromised(value, follow));
      case INDEX ->
          publications
              .ofValue(store, cover)
              .filter(address -> positions.isTrusted(address, follow))
              .or(() -> guarded(follow, store, cover));
      case GUARD ->
          follow.use().access().reads()
              ? guarded(follow, store, cover)
              : reused(follow, store, cover);
    };
  }

  /** Whether a test of a load could tell that a store has been made, and so make an access safe. */
  boolean mayGuard(Site load, Site use, Site store, Cover cover) {
    return use.access().reads()
        ? flag(load, use, store, cover)
            .filter(
                flag ->
                    mayBeProtocol(flag, use) && threads.mayRace(flag.data(), use, store.variable()))
            .isPresent()
        : mayBeReused(load, use, store);
  }

  private boolean admits(Follow follow, Site store) {
    for (Value value :
        stored.computeIfAbsent(store, site -> site.storedValues().collect(Collectors.toSet()))) {
      if (admits(follow, value)) {
        return true;
      }
    }
    return false;
  }

  private static boolean admits(Follow follow, Value stored) {
    Access read = follow.load().access();
    return read.yieldsValue()
        ? stored.equals(Value.UNKNOWN)
            || follow.path().admits(follow.load().node().result(), stored)
        : !(stored instanceof Constant && read.expected() instanceof Constant)
            || stored.equals(read.expected());
  }

  /** Whether the publisher has itself written the field that the reader goes on to write. */
  private boolean overwrites(Publication publication, Site write) {
    Site store = publication.store();
    Set<Value> objects = Provenance.origins(store.access().stored());
    return store.method().accessesTo(write.variable()).stream()
        .filter(
            node ->
                node.writes()
                    && store.graph().precedes(node, store.node())
                    && objects.contains(node.access().target().holder()))
        .anyMatch(
            node ->
                (publication.kind() != Publication.Kind.FRESH_OBJECT
                        || Mutability.setsState(node.access()))
                    && !store.at(node).sharesLockWith(write));
  }

  /**
   * The access that the writer of a signal has finished with, and that the reader's write must come
   * after.
   */
  private Optional<Publication> reused(Follow follow, Site store, Cover cover) {
    Site write = follow.use();
    Variable data = write.variable();
    if (!mayBeReused(follow.load(), write, store)
        || !follow.isHalfPairWith(store)
        || !isSignalFor(follow, store)) {
      return Optional.empty();
    }
    return Stream.concat(
            publications.ofFlag(store, data, cover).stream(),
            publications.ofFreed(store, data, cover).stream())
        .filter(
            flag ->
                isData(flag.data())
                    && flag.data().root().equals(store.root())
                    && isBeside(store, flag.data()))
        .filter(flag -> threads.mayRace(flag.data(), write, store.variable()))
        .findFirst();
  }

  private boolean mayBeReused(Site load, Site write, Site store) {
    return store.isByChoice()
        && load.isAtomic()
        && !write.variable().equals(store.variable())
        && write.root().equals(load.root())
        && isData(write);
  }

  /**
   * A number with an ordering of its own, or that is tested, takes part in some other protocol. A
   * slot does not.
   */
  private boolean isData(Site site) {
    Access access = site.access();
    if (access.isUpdate()) {
      return false;
    }
    return (access.target() instanceof ElementOf
            && !(site.isAtomic() && access.type().isPrimitive()))
        || index.sites(site.variable()).stream()
            .allMatch(
                other ->
                    other.isRelaxed()
                        && (!other.isAtomic() || other.graph().waysOn(other.node()).isEmpty()));
  }

  /** A field that the builder of a new object left alone has no value that a reader could miss. */
  private boolean mayHaveWritten(Publication publication, Site read) {
    Site store = publication.store();
    Set<Value> origins = Provenance.origins(store.access().stored());
    // A final field covers what its atomic was made with.
    boolean isBehindFinal =
        read.access().target() instanceof CellOf cell && cell.holder() instanceof FinalField;
    if (isBehindFinal || publication.kind() == Publication.Kind.REUSED_OBJECT) {
      return publication.kind() == Publication.Kind.REUSED_OBJECT
          && store.method().accessesTo(read.variable()).stream()
              .anyMatch(node -> node.writes() && store.graph().precedes(node, store.node()));
    }
    if (!(read.access().target() instanceof FieldOf)
        || origins.stream()
            .anyMatch(origin -> !origin.equals(Value.NULL) && !store.method().isNew(origin))) {
      return true;
    }
    Builders builders = publications.builders(store.method());
    return origins.stream()
        .anyMatch(
            origin ->
                builders.isArgument(origin)
                    || builders
                        .of(origin)
                        .anyMatch(
                            node ->
                                node.event() instanceof Call
                                    || store.at(node).variable().equals(read.variable())));
  }

  private Optional<Publication> guarded(Follow follow, Site store, Cover cover) {
    Site read = follow.use();
    if (read.variable().equals(store.variable()) && follow.kind() == Follow.Kind.INDEX) {
      return Optional.empty();
    }
    return flag(follow.load(), read, store, cover)
        .filter(flag -> isProtocol(flag, follow))
        .filter(flag -> follow.kind() == Follow.Kind.INDEX || isSignalFor(follow, store))
        .filter(flag -> threads.mayRace(flag.data(), read, store.variable()));
  }

  /** The write of what a read reads, for which a store is the flag. */
  private Optional<Publication> flag(Site load, Site read, Site store, Cover cover) {
    return read.access().mode().read().isRelaxed()
        ? publications
            .ofFlag(store, read.variable(), cover)
            .filter(
                flag ->
                    !flag.data().samePlace(store.node())
                        && (!read.variable().equals(store.variable())
                            || (areNeighbours(read, load) && areNeighbours(flag.data(), store))))
        : Optional.empty();
  }

  /**
   * Whether the reader goes on to the data because of what it has seen, which is not just the first
   * value.
   */
  private boolean isSignalFor(Follow follow, Site store) {
    Site load = follow.load();
    Node use = follow.path().node();
    if (follow.path().nodes().stream()
        .skip(1)
        .anyMatch(node -> load.samePlace(node) && node.access().isUpdate())) {
      return false;
    } else if (!load.access().yieldsValue()) {
      return follow.isHalfPairWith(store)
          && load.graph().outcomes(load.node(), true).stream()
              .anyMatch(way -> load.graph().dominates(way, use));
    }
    boolean givesBack =
        store.isAtomic()
            && store.access().stored() instanceof Constant
            && follow.isHalfPairWith(store);
    return follow.path().tests().stream()
        .filter(
            test -> givesBack || !guards.meansUnset(load, test.fact()).orElse(!store.isByChoice()))
        .anyMatch(test -> guards.relies(load, test.way(), use));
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
    } else if (!mayBeProtocol(flag, follow.use())
        || (isCounted(follow.use())
            && !(follow.isHalfPairWith(store) && data.access().isPlain()))) {
      return false;
    }
    boolean alwaysAnnounced =
        announced.computeIfAbsent(
            List.of(data.variable(), store.variable()),
            pair -> isAlwaysAnnounced(data.variable(), store.variable()));
    boolean together = data.visibleFrame().equals(store.visibleFrame());
    if (follow.isHalfPairWith(store)) {
      return alwaysAnnounced
          || together
          || (follow.kind() == Follow.Kind.INDEX && store.isAtomic());
    }
    boolean tallies = data.isAtomic() && guards.isStep(data) && guards.isStep(store);
    return alwaysAnnounced && !tallies && (together || data.access().isPlain());
  }

  /** The part of {@link #isProtocol} that is the same for every path to the read. */
  private boolean mayBeProtocol(Publication flag, Site read) {
    Site data = flag.data();
    return Sharing.isDeclared(flag.store().variable())
        || !(data.access().isUpdate()
            || data.access().stored().equals(Value.NULL)
            || isOfAnyInstance(data, flag.store())
            || isPolled(read)
            || incidental.computeIfAbsent(read, Pairings::isRechecked));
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
    return index.hasSource(data)
        && index
            .writers(data)
            .filter(
                write -> !(write.access().stored() instanceof Constant) && !write.isBareAccessor())
            .allMatch(
                write ->
                    write.method().accessesTo(flag).stream()
                        .anyMatch(
                            node ->
                                node.access().writes()
                                    && write.graph().reaches(write.node(), node)));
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
                guards.isStep(read.at(node))
                    && node.access().stored().mentions(read.node().result()));
  }

  /**
   * Within one array or field, a flag speaks only for what is found by the same index or holder.
   */
  private static boolean areNeighbours(Site data, Site flag) {
    if (!(data.access().target() instanceof ElementOf element)) {
      return false;
    }
    Value index = flag.access().target().index();
    if (index instanceof Constant) {
      return true;
    }
    Set<Value> others = Provenance.inputs(element.index());
    for (Value input : Provenance.inputs(index)) {
      for (Value other : others) {
        if (data.graph().places().same(input, other)) {
          return true;
        }
      }
    }
    return false;
  }

  /** A flag that a loop looks at again and again is a signal itself, and may be seen late. */
  private static boolean isPolled(Site read) {
    return read.isAtomic()
        && read.access().type().equals(TypeRef.BOOLEAN)
        && read.graph().isInLoop(read.node())
        && !read.graph().waysOn(read.node()).isEmpty();
  }

  /**
   * Whether a signal is part of the object that holds the data, and not of one that it merely
   * refers to for now.
   */
  private static boolean isBeside(Site signal, Site data) {
    Value owner = ownerOf(signal);
    return owner.equals(data.root())
        || signal.graph().places().same(owner, ownerOf(data))
        || signal.visibleFrame().method().owner().equals(data.visibleFrame().method().owner());
  }

  private static Value ownerOf(Site site) {
    Value holder = site.access().target().holder();
    while (holder instanceof FinalField held) {
      holder = held.holder();
    }
    return holder;
  }
}
