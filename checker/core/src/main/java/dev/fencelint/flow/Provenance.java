package dev.fencelint.flow;

import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Parameter;
import dev.fencelint.ir.Value.Phi;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.ir.Value.Unknown;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells where a value comes from. */
public final class Provenance {
  private Provenance() {}

  /** The values that a value may be, with merges seen through. */
  public static Set<Value> origins(Value value) {
    if (!(value instanceof Phi)) {
      return Set.of(value);
    }
    Set<Value> origins = new LinkedHashSet<>();
    Set<Value> merges = new HashSet<>();
    Deque<Value> pending = new ArrayDeque<>();
    for (Value next = value; next != null; next = pending.poll()) {
      if (!(next instanceof Phi phi)) {
        origins.add(next);
      } else if (merges.add(phi)) {
        pending.addAll(phi.operands());
      }
    }
    return origins;
  }

  /** The values that a value is computed from, through merges and operations; merges included. */
  public static Set<Value> inputs(Value value) {
    Set<Value> seen = new LinkedHashSet<>();
    Deque<Value> pending = new ArrayDeque<>(List.of(value));
    while (!pending.isEmpty()) {
      pending
          .remove()
          .forEachLeaf(
              leaf -> {
                if (!(leaf instanceof Constant || leaf instanceof Unknown)
                    && seen.add(leaf)
                    && leaf instanceof Phi phi) {
                  pending.addAll(phi.operands());
                }
              });
    }
    return seen;
  }

  /** The node whose execution gives a leaf a new value, if there is one. */
  public static @Nullable Node definition(Value leaf) {
    if (leaf instanceof FinalField held) {
      return definition(held.holder());
    }
    return leaf instanceof Result result
        ? result.node()
        : leaf instanceof Phi phi ? phi.merge() : null;
  }

  public static boolean isCurrentThread(Value value) {
    return value instanceof Result result && result.node().role() == Role.CURRENT_THREAD;
  }

  /** Whether running a node changes what a value is. */
  public static boolean redefines(Node node, Value value) {
    return value.mentions(leaf -> node.equals(definition(leaf)));
  }

  /**
   * The object at the start of the chain of fields and elements that leads to a value. A new object
   * that takes a loaded one's place has the same.
   */
  public static Value root(Value value) {
    Set<Value> seen = new HashSet<>();
    Value root = value;
    while (seen.add(root)) {
      if (root instanceof FinalField held) {
        root = held.holder();
      } else if (root instanceof Result load && load.node().reads()) {
        root = load.node().access().target().holder();
      } else if (root instanceof Phi) {
        root =
            origins(root).stream()
                .filter(
                    origin ->
                        origin instanceof Parameter
                            || origin instanceof FinalField
                            || (origin instanceof Result read && read.node().reads()))
                .findFirst()
                .orElse(root);
      }
    }
    return root;
  }
}
