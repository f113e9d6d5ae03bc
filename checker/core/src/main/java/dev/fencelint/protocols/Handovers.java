package dev.fencelint.protocols;

import dev.fencelint.facts.Site;
import dev.fencelint.flow.Provenance;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Folding;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.protocols.Publications.Cover;
import dev.fencelint.threads.Guards;
import dev.fencelint.threads.Sharing;
import dev.fencelint.threads.Threads;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Pairs the stores that publish data with the loads that are followed to it. */
public final class Handovers {

  private final AccessIndex index;
  private final Threads threads;
  private final Sharing sharing;
  private final Publications publications;
  private final Follows follows;
  private final Pairings pairings;

  public Handovers(
      AccessIndex index,
      Threads threads,
      Sharing sharing,
      Publications publications,
      Follows follows,
      Pairings pairings) {
    this.index = index;
    this.threads = threads;
    this.sharing = sharing;
    this.publications = publications;
    this.follows = follows;
    this.pairings = pairings;
  }

  /**
   * A follow of a relaxed read, with no acquire before it, to what one of the stores published.
   * Processors keep some writes in order that they do not keep reads in, so the first write comes
   * with the first read.
   */
  public Stream<Handover> unacquired(Site load, Predicate<Site> publishers) {
    Predicate<Site> wanted = publishers.and(this::mayPublish);
    if (index.writers(load.variable()).noneMatch(wanted)
        || follows.firstUnacquired(load, any -> true).isEmpty()) {
      return Stream.empty();
    }
    List<Site> stores = threads.writersAgainst(load).filter(wanted).toList();
    if (stores.isEmpty()) {
      return Stream.empty();
    }
    Function<Follow, Optional<Publication>> source =
        follow ->
            stores.stream()
                .flatMap(store -> reached(follow, store, Cover.ALL_PATHS).stream())
                .min(Comparator.comparing(Publication::kind));
    Predicate<Follow> reaches =
        follow ->
            stores.stream().anyMatch(store -> reached(follow, store, Cover.ALL_PATHS).isPresent());
    Predicate<Site> guardable =
        use ->
            stores.stream().anyMatch(store -> pairings.mayGuard(load, use, store, Cover.ALL_PATHS));
    Predicate<Follow> writes = follow -> follow.use().node().writes();
    Optional<Follow> first = follows.firstUnacquired(load, guardable, reaches);
    Optional<Follow> read =
        first
            .filter(writes)
            .flatMap(any -> follows.firstUnacquired(load, guardable, writes.negate().and(reaches)));
    return Stream.concat(read.stream(), first.stream())
        .map(follow -> new Handover(source.apply(follow).orElseThrow(), follow));
  }

  /** What a relaxed store publishes with no release fence before it, and a reader that follows. */
  public Optional<Handover> unreleased(Site store, Predicate<Handover> accepted) {
    if (!mayPublish(store)) {
      return Optional.empty();
    }
    Function<Follow, Optional<Handover>> pair =
        follow ->
            reached(follow, store, Cover.UNFENCED)
                .map(publication -> new Handover(publication, follow))
                .filter(accepted);
    return index
        .readers(store.variable())
        .sorted(Comparator.comparing(load -> !load.access().mode().read().acquires()))
        .filter(load -> threads.mayRace(store, load))
        .filter(
            load -> follows.all(load).stream().anyMatch(follow -> pair.apply(follow).isPresent()))
        .flatMap(
            load ->
                follows
                    .search(load, node -> false, follow -> pair.apply(follow).isPresent())
                    .flatMap(pair)
                    .stream())
        .findFirst();
  }

  private boolean mayPublish(Site store) {
    return !store.isAtCallersOffset()
        && !onlyWipes(store)
        && !resetsCount(store)
        && !(store.access().isPlain() && sharing.isMixedMemory(store))
        && (publications.ofValue(store, Cover.ALL_PATHS).isPresent()
            || publications.followsAccesses(store));
  }

  /** Wiping a whole array is a signal only to a CAS that expects null. */
  private boolean onlyWipes(Site store) {
    return !store.isByChoice()
        && store.access().target() instanceof ElementOf element
        && element.index().equals(Value.UNKNOWN)
        && store.access().stored().equals(Value.NULL)
        && index
            .writers(store.variable())
            .noneMatch(cas -> cas.access().isCas() && cas.access().expected().equals(Value.NULL));
  }

  /**
   * A thread that has counted itself in, and sets the count again before it releases the others,
   * signals by that release.
   */
  private boolean resetsCount(Site store) {
    return store.access().isStore()
        && store.siblings().stream()
            .anyMatch(
                node ->
                    node.access().isUpdate()
                        && Guards.stepOf(store.at(node)).isPresent()
                        && store.graph().dominates(node, store.node()))
        && threads.isReleasedLater(store);
  }

  /** Among plain words, only one that passes a tag test is known to be an atomic one. */
  private Optional<Publication> reached(Follow follow, Site store, Cover cover) {
    Site load = follow.load();
    if (load.access().isPlain() && sharing.isMixedMemory(load)) {
      boolean tagged =
          Provenance.origins(store.access().stored()).stream().anyMatch(Folding::isTagged);
      if (!tagged
          || follow.path().facts().stream().noneMatch(fact -> fact.masks(load.node().result()))) {
        return Optional.empty();
      }
    }
    // An arbitrary word of a heap speaks only for that heap.
    boolean isBeyondHeap =
        follow.kind() == Follow.Kind.GUARD
            && !follow.use().variable().equals(load.variable())
            && !(load.access().target().index() instanceof Constant)
            && sharing.isMixedMemory(load);
    return isBeyondHeap ? Optional.empty() : pairings.reachedBy(follow, store, cover);
  }
}
