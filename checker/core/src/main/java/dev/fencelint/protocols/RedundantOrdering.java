package dev.fencelint.protocols;

import dev.fencelint.facts.Site;
import dev.fencelint.flow.Fact;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event.Fence;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Order;
import dev.fencelint.protocols.Publications.Cover;
import dev.fencelint.threads.Guards;
import dev.fencelint.threads.Threads;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds ordering that other ordering makes needless. */
public final class RedundantOrdering {
  private final AccessIndex index;
  private final Threads threads;
  private final Guards guards;
  private final Publications publications;
  private final Follows follows;
  private final Pairings pairings;

  public RedundantOrdering(
      AccessIndex index,
      Threads threads,
      Guards guards,
      Publications publications,
      Follows follows,
      Pairings pairings) {
    this.index = index;
    this.threads = threads;
    this.guards = guards;
    this.publications = publications;
    this.follows = follows;
    this.pairings = pairings;
  }

  /** The fence right beside this one that orders all it does; of two alike, the second is spare. */
  public Optional<Site> strongerNeighbour(Site site) {
    if (!(site.node().event() instanceof Fence)) {
      return Optional.empty();
    }
    // A caller's constants can bring together fences that other callers keep apart.
    boolean always =
        index.linker().program().body(site.node().frame().method()).stream()
            .flatMap(body -> body.nodes().stream())
            .anyMatch(
                node ->
                    node.span().equals(site.node().span()) && strongerNeighbour(node).isPresent());
    return always || site.node().frame().depth() == 0
        ? strongerNeighbour(site.node()).map(site::at)
        : Optional.empty();
  }

  private static Optional<Node> strongerNeighbour(Node node) {
    if (!(node.event() instanceof Fence fence)) {
      return Optional.empty();
    }
    Stream<Node> before =
        node.predecessors().stream()
            .filter(
                other ->
                    other.event() instanceof Fence first && first.kind().implies(fence.kind()));
    Stream<Node> after =
        node.successors().stream()
            .filter(
                other ->
                    other.event() instanceof Fence next
                        && next.kind() != fence.kind()
                        && next.kind().implies(fence.kind()));
    return Stream.concat(before, after)
        .filter(other -> other.frame().equals(node.frame()))
        .findFirst();
  }

  /**
   * The publication of a releasing CAS, if a fence covers it on every path and nothing is followed.
   */
  public Optional<Publication> fencedAlready(Site cas) {
    if (!cas.access().isCas()
        || !cas.access().mode().write().releases()
        || !follows.all(cas).isEmpty()) {
      return Optional.empty();
    }
    return publications
        .ofValue(cas, Cover.ALL_PATHS)
        .filter(
            publication ->
                publication.kind() == Publication.Kind.FRESH_OBJECT
                    || publication.kind() == Publication.Kind.ADDRESS)
        .filter(
            publication ->
                publications
                    .ofValue(cas, Cover.UNFENCED)
                    .filter(bare -> bare.kind() != Publication.Kind.ACQUIRED_OBJECT)
                    .isEmpty());
  }

  /** The follow of an acquiring load, if only a tagged value is followed. */
  public Optional<Follow> followedOnlyIfTagged(Site load) {
    if (!load.access().isLoad() || load.access().mode().read() != Order.ACQUIRE) {
      return Optional.empty();
    }
    Predicate<Follow> tagged =
        follow ->
            guards.setWays(load).stream()
                .anyMatch(
                    way ->
                        Fact.at(way).masks(load.node().result())
                            && follow.path().nodes().contains(way));
    Predicate<Follow> reads =
        follow ->
            follow.kind() == Follow.Kind.INDEX
                && threads
                    .writersAgainst(load)
                    .anyMatch(
                        store -> pairings.reachedBy(follow, store, Cover.ALL_PATHS).isPresent());
    return follows
        .search(load, node -> false, reads.and(tagged))
        .filter(
            follow -> follows.search(load, node -> false, reads.and(tagged.negate())).isEmpty());
  }
}
