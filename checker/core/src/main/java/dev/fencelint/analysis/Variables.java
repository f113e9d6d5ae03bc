package dev.fencelint.analysis;

import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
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
import dev.fencelint.ir.Value.Result;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Names the variable of each access of one graph, and tells which accesses go to one place. */
final class Variables {
  private static final int MOST_DEPTH = 3;

  private final Graph graph;
  private final @Nullable Variable[] variables;

  /** Where each value is stored, which names an array that is filled before or after. */
  private final Map<Value, FieldRef> homes = new HashMap<>();

  private final Set<FieldRef> storedFields = new HashSet<>();

  Variables(Graph graph) {
    this.graph = graph;
    this.variables = new Variable[graph.nodes().size()];
    for (Node node : graph.nodes()) {
      if (node.event() instanceof Access access
          && access.writes()
          && access.target() instanceof FieldOf of) {
        storedFields.add(of.field());
        if (!access.type().isPrimitive()) {
          Graph.origins(access.stored()).forEach(origin -> homes.putIfAbsent(origin, of.field()));
        }
      }
    }
    homes.remove(Value.NULL);
    homes.remove(Value.UNKNOWN);
  }

  Variable of(Node node) {
    Variable known = variables[node.id()];
    if (known == null) {
      Target target =
          node.event() instanceof Call call ? new CellOf(call.receiver()) : node.access().target();
      known = of(target, 0);
      variables[node.id()] = known;
    }
    return known;
  }

  /** The variable that a value was read from or is stored in. */
  Variable holding(Value value, int depth) {
    for (Value origin : Graph.origins(value)) {
      if (origin instanceof FinalField held) {
        return new Variable.Field(held.field());
      } else if (origin instanceof Result result
          && result.node().event() instanceof Access access
          && depth < MOST_DEPTH) {
        return of(access.target(), depth + 1);
      } else if (homes.containsKey(origin)) {
        return new Variable.Field(homes.get(origin));
      }
    }
    return new Variable.Unnamed(graph, value);
  }

  /** Whether two accesses go to the same variable of the same holder, at the same index. */
  boolean samePlace(Node a, Node b) {
    return samePlace(a.access().target(), b.access().target(), 0);
  }

  boolean same(Value a, Value b) {
    return same(a, b, 0);
  }

  private Variable of(Target target, int depth) {
    return target instanceof FieldOf of
        ? new Variable.Field(of.field())
        : new Variable.Contents(holding(target.holder(), depth), target instanceof ElementOf);
  }

  private boolean samePlace(Target a, Target b, int depth) {
    boolean sameKind =
        a instanceof FieldOf f
            ? b instanceof FieldOf g && f.field().equals(g.field())
            : a.getClass() == b.getClass();
    return sameKind && same(a.holder(), b.holder(), depth) && same(a.index(), b.index(), depth);
  }

  /** Two plain loads of a field that the method leaves alone count as one, as its author means. */
  private boolean same(Value a, Value b, int depth) {
    if (a.equals(b)) {
      return !a.mentions(Value.UNKNOWN);
    } else if (a instanceof Operation x && b instanceof Operation y) {
      return x.operator() == y.operator()
          && x.operator() != Operator.MIX
          && same(x.left(), y.left(), depth)
          && same(x.right(), y.right(), depth);
    } else if (a instanceof FinalField x && b instanceof FinalField y) {
      return x.field().equals(y.field()) && same(x.holder(), y.holder(), depth);
    }
    return depth < MOST_DEPTH
        && a instanceof Result x
        && b instanceof Result y
        && x.node().event() instanceof Access first
        && y.node().event() instanceof Access second
        && first.isPlain()
        && second.isPlain()
        && first.target() instanceof FieldOf of
        && !storedFields.contains(of.field())
        && samePlace(first.target(), second.target(), depth + 1);
  }
}
