package dev.fencelint.flow;

import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Folding;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Operation;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Follows a tracked value along one path into a field, an element or a plain collection, and out
 * again.
 */
final class Memory {
  private final Graph graph;

  Memory(Graph graph) {
    this.graph = graph;
  }

  /** The object that a store, or a call that keeps its argument, puts a value in. */
  static Value holderOf(Node store) {
    return store.event() instanceof Call call ? call.receiver() : store.access().target().holder();
  }

  /** The state after a node that may store or load. */
  PathState after(SearchPath path, Node node) {
    PathState state = path.state;
    Value stored = storedBy(node);
    if (stored != null) {
      Map<Node, Value> stores =
          node.writes()
              ? PathState.without(state.stores(), (store, any) -> isReadBy(store, node))
              : state.stores();
      stores =
          path.carries(stored)
              ? PathState.with(stores, node, steady(path.resolve(stored), node))
              : stores;
      return stores.isEmpty() && state.stores().isEmpty()
          ? state
          : new PathState(state.bindings(), state.tests(), stores);
    } else if (state.stores().isEmpty() && state.bindings().isEmpty()) {
      return state;
    }
    Value loaded = loadedBy(node);
    if (loaded == null) {
      return state;
    }
    for (Map.Entry<Node, Value> store : state.stores().entrySet()) {
      if (isReadBy(store.getKey(), node)) {
        return new PathState(
            PathState.with(state.bindings(), loaded, store.getValue()),
            state.tests(),
            state.stores());
      }
    }
    return state.bindings().containsKey(loaded)
        ? new PathState(
            PathState.without(state.bindings(), (key, any) -> key.equals(loaded)),
            state.tests(),
            state.stores())
        : state;
  }

  /** A value that a loop steps in memory would otherwise differ in each round. */
  private Value steady(Value value, Node store) {
    return value instanceof Operation && graph.isInLoop(store)
        ? Folding.mix(List.of(value))
        : value;
  }

  private static @Nullable Value storedBy(Node node) {
    if (node.event() instanceof Call call) {
      return call.role() == Role.KEEP && !call.arguments().isEmpty()
          ? call.arguments().get(call.arguments().size() - 1)
          : null;
    }
    return !node.writes() ? null : node.access().isStore() ? node.access().stored() : Value.UNKNOWN;
  }

  private static @Nullable Value loadedBy(Node node) {
    if (node.reads() && node.access().isFinal() && node.access().target() instanceof FieldOf of) {
      return new FinalField(of.holder(), of.field());
    }
    return node.reads() || node.role() == Role.FETCH ? node.result() : null;
  }

  private boolean isReadBy(Node store, Node other) {
    if (store.event() instanceof Call) {
      return other.event() instanceof Call fetch
          && graph.places().same(holderOf(store), fetch.receiver());
    }
    return other.event() instanceof Access && graph.places().same(store, other);
  }
}
