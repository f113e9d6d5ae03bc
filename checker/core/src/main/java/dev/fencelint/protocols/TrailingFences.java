package dev.fencelint.protocols;

import dev.fencelint.facts.Ordering;
import dev.fencelint.facts.Site;
import dev.fencelint.flow.Barrier;
import dev.fencelint.flow.Graph;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.threads.Threads;
import java.util.Optional;

/** Finds the store fences that stand behind a store, where they order nothing for it. */
public final class TrailingFences {
  private TrailingFences() {}

  /** A fence that stands behind a store for acquiring readers, with none before it. */
  public static Optional<Site> misplaced(Site store, Threads threads) {
    return Ordering.releases(store)
        ? Optional.empty()
        : after(store)
            .filter(
                fence ->
                    !Barrier.STORE_LOAD.isFence(fence.node().event())
                        && store
                            .graph()
                            .after(
                                store.node(),
                                node -> node.event() instanceof Return || node.equals(fence.node()))
                            .anyMatch(fence.node()::equals))
            .filter(
                fence ->
                    !store.method().isConstructing()
                        && threads.readersAgainst(store).anyMatch(Ordering::acquires));
  }

  /** A store fence after a store, which nothing but the method's return comes after. */
  static Optional<Site> after(Site store) {
    Graph graph = store.graph();
    return graph
        .after(store.node(), node -> !(node.event() instanceof Access access && access.writes()))
        .filter(
            fence ->
                Barrier.RELEASE_OF_WRITE.isFence(fence.event())
                    && graph
                        .after(fence, node -> true)
                        .noneMatch(
                            node ->
                                node.event() instanceof Call
                                    || (node.event() instanceof Access access && access.writes())))
        .findFirst()
        .map(store::at);
  }
}
