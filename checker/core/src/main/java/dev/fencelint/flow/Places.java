package dev.fencelint.flow;

import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Operator;
import dev.fencelint.ir.Target;
import dev.fencelint.ir.Target.CellOf;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Operation;
import dev.fencelint.ir.Value.Phi;
import dev.fencelint.ir.Value.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Tells which accesses of one graph go to one place: one variable of one holder, at one index. */
public final class Places {
  private final Graph graph;
  private final Map<FieldRef, List<Node>> stores = new HashMap<>();

  Places(Graph graph) {
    this.graph = graph;
    for (Node node : graph.nodes()) {
      if (node.writes() && node.access().target() instanceof FieldOf of) {
        stores.computeIfAbsent(of.field(), field -> new ArrayList<>()).add(node);
      }
    }
  }

  public boolean same(Node a, Node b) {
    return same(a.access().target(), b.access().target());
  }

  /** Two plain loads of a field with no store between them count as one, as their author means. */
  public boolean same(Value a, Value b) {
    if (a.equals(b)) {
      return !a.mentions(Value.UNKNOWN);
    } else if (a instanceof Operation x && b instanceof Operation y) {
      return x.operator() == y.operator()
          && x.operator() != Operator.MIX
          && same(x.left(), y.left())
          && same(x.right(), y.right());
    } else if (a instanceof FinalField x && b instanceof FinalField y) {
      return x.field().equals(y.field()) && same(x.holder(), y.holder());
    }
    return a instanceof Result x
        && b instanceof Result y
        && x.node().event() instanceof Access first
        && y.node().event() instanceof Access second
        && first.isPlain()
        && second.isPlain()
        && first.target() instanceof FieldOf of
        && same(first.target(), second.target())
        && storesTo(of.field()).stream().noneMatch(store -> isBetween(x.node(), store, y.node()));
  }

  /**
   * What a load of a field yields, if the one store that it can see here comes before it on every
   * path.
   */
  public Value source(Value value) {
    Target target =
        value instanceof FinalField held
            ? new FieldOf(held.holder(), held.field())
            : value instanceof Result load && load.node().reads()
                ? load.node().access().target()
                : null;
    List<Node> found =
        target instanceof FieldOf of
            ? storesTo(of.field()).stream()
                .filter(store -> store.access().isStore() && same(store.access().target(), target))
                .filter(
                    store -> !(value instanceof Result load) || graph.reaches(store, load.node()))
                .toList()
            : List.of();
    boolean isSure =
        found.size() == 1
            && (!(value instanceof Result load) || graph.dominates(found.get(0), load.node()));
    return isSure ? found.get(0).access().stored() : value;
  }

  private List<Node> storesTo(FieldRef field) {
    return stores.getOrDefault(field, List.of());
  }

  private boolean isBetween(Node a, Node store, Node b) {
    Node first = a.id() < b.id() ? a : b;
    Node last = a.id() < b.id() ? b : a;
    return graph.reaches(first, store)
        && graph.reaches(store, last)
        && (store.id() > first.id() || !graph.dominates(store, first))
        && (store.id() < last.id() || !graph.reaches(last, first));
  }

  private boolean same(Target a, Target b) {
    boolean sameKind;
    if (a instanceof FieldOf f) {
      sameKind = b instanceof FieldOf g && f.field().equals(g.field());
    } else if (a instanceof ElementOf e) {
      sameKind =
          b instanceof ElementOf g
              && same(e.view(), g.view())
              && Objects.equals(e.member(), g.member());
    } else {
      sameKind = b instanceof CellOf;
    }
    return sameKind && same(nonNull(a.holder()), nonNull(b.holder())) && same(a.index(), b.index());
  }

  /** A holder that is one certain object or null is that object, or the access would throw. */
  private static Value nonNull(Value holder) {
    if (holder instanceof Phi phi && !phi.merge().isLoopHead()) {
      List<Value> objects =
          phi.operands().stream()
              .filter(operand -> !operand.equals(Value.NULL))
              .distinct()
              .toList();
      return objects.size() == 1 ? nonNull(objects.get(0)) : holder;
    }
    return holder;
  }
}
