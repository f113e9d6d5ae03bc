package dev.fencelint.flow;

import dev.fencelint.ir.Node;
import dev.fencelint.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;

/**
 * What one path knows.
 *
 * @param bindings what each phi took, and what each load of a place in {@code stores} gave
 * @param tests how tests came out
 * @param stores the stores of tracked values that nothing has overwritten
 */
record PathState(Map<Value, Value> bindings, Map<Value, Boolean> tests, Map<Node, Value> stores) {
  /** Spells out what would be generated, for the reason given in {@link Value}. */
  boolean isLike(PathState other) {
    return bindings.equals(other.bindings)
        && tests.equals(other.tests)
        && stores.equals(other.stores);
  }

  boolean isAmong(List<PathState> others) {
    for (PathState other : others) {
      if (isLike(other)) {
        return true;
      }
    }
    return false;
  }

  /** Without what is not about a tracked value, unless all the other states know it too. */
  PathState forgetting(List<PathState> others, Set<Value> tracked) {
    return new PathState(
        without(
            bindings,
            (key, value) ->
                !value.mentionsAny(tracked) && !isInAll(others, PathState::bindings, key, value)),
        without(
            tests,
            (test, holds) ->
                !test.mentionsAny(tracked) && !isInAll(others, PathState::tests, test, holds)),
        stores);
  }

  private static <V> boolean isInAll(
      List<PathState> states, Function<PathState, Map<Value, V>> part, Value key, V value) {
    for (PathState state : states) {
      if (!value.equals(part.apply(state).get(key))) {
        return false;
      }
    }
    return true;
  }

  static <K, V> Map<K, V> with(Map<K, V> map, K key, V value) {
    Map<K, V> more = new HashMap<>(map);
    more.put(key, value);
    return more;
  }

  /** Most steps change nothing, so the map is copied only if it must be. */
  static <K, V> Map<K, V> without(Map<K, V> map, BiPredicate<K, V> unwanted) {
    if (map.isEmpty()) {
      return map;
    }
    Map<K, V> rest = null;
    for (Map.Entry<K, V> entry : map.entrySet()) {
      if (unwanted.test(entry.getKey(), entry.getValue())) {
        rest = rest == null ? new HashMap<>(map) : rest;
        rest.remove(entry.getKey());
      }
    }
    return rest == null ? map : rest;
  }
}
