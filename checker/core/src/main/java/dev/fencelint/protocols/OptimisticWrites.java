package dev.fencelint.protocols;

import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.flow.Graph;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.threads.Threads;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds changes to shared state that only an optimistic stamp or a read lock covers, neither of
 * which keeps other readers out.
 */
public final class OptimisticWrites {
  /** A write, or a call that changes a plain collection, and the call that gave the stamp. */
  public record OptimisticWrite(Site write, Site stamp) {}

  private final AccessIndex index;
  private final Threads threads;

  public OptimisticWrites(AccessIndex index, Threads threads) {
    this.threads = threads;
    this.index = index;
  }

  /**
   * For a write under a read lock alone, the write under the write lock that shows what that lock
   * is for.
   */
  public Optional<Site> properWriter(Site write) {
    return write.access().target() instanceof FieldOf
            && write.isReadLocked()
            && changes(write)
            && !threads.takeTurns(write, write)
        ? index
            .writers(write.variable())
            .filter(
                other -> other.isLocked() && !other.isReadLocked() && other.sharesLockWith(write))
            .findFirst()
        : Optional.empty();
  }

  public Stream<OptimisticWrite> in(MethodFacts method) {
    return method
        .calls(Role.OPTIMISTIC::equals)
        .map(node -> new Site(method, node))
        .flatMap(OptimisticWrites::under);
  }

  private static Stream<OptimisticWrite> under(Site stamp) {
    Graph graph = stamp.graph();
    List<Node> checks = stamp.method().calls(Role.VALIDATE::equals).toList();
    return graph
        .after(
            stamp.node(),
            node ->
                node.role() != Role.VALIDATE
                    && node.role() != Role.OPTIMISTIC
                    && !node.role().takesLock())
        .filter(
            node ->
                changes(stamp.at(node))
                    && !stamp.at(node).isLocked()
                    && checks.stream().anyMatch(check -> graph.precedes(node, check)))
        .map(node -> new OptimisticWrite(stamp.at(node), stamp));
  }

  private static boolean changes(Site site) {
    if (site.node().event() instanceof Call call) {
      boolean mutates =
          call.role() == Role.KEEP
              || (call.role() == Role.NONE
                  && call.method().result().equals(TypeRef.VOID)
                  && !call.method().isInitializer()
                  && call.method().owner().packageName().equals("java.util"));
      return mutates && site.root().equals(Value.THIS);
    }
    return site.node().writes()
        && site.access().isPlain()
        && site.root().equals(Value.THIS)
        && !site.isPrivate();
  }
}
