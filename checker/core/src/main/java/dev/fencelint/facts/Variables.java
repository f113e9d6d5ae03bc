package dev.fencelint.facts;

import dev.fencelint.flow.Graph;
import dev.fencelint.flow.Provenance;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Target;
import dev.fencelint.ir.Target.CellOf;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Result;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Names the variable of each access of one graph. */
final class Variables {
  private final Graph graph;
  private final @Nullable Variable[] variables;

  /**
   * Where each value is stored or captured, which names an array that is filled before or after.
   */
  private final Map<Value, FieldRef> homes = new HashMap<>();

  Variables(Graph graph) {
    this.graph = graph;
    this.variables = new Variable[graph.nodes().size()];
    Map<Value, FieldRef> captured = new HashMap<>();
    for (Node node : graph.nodes()) {
      if (node.writes()
          && node.access().target() instanceof FieldOf of
          && !node.access().type().isPrimitive()) {
        Provenance.origins(node.access().stored())
            .forEach(origin -> homes.putIfAbsent(origin, of.field()));
      } else if (node.event() instanceof New closure) {
        closure.captures().forEach((name, value) -> captured.putIfAbsent(value, name));
      }
    }
    captured.values().removeIf(FieldRef::isOuter);
    captured.forEach(homes::putIfAbsent);
    homes.remove(Value.NULL);
    homes.remove(Value.UNKNOWN);
  }

  /** The variable of an access; for a call, the contents of its receiver. */
  Variable of(Node node) {
    Variable known = variables[node.id()];
    if (known == null) {
      Target target =
          node.event() instanceof Call call ? new CellOf(call.receiver()) : node.access().target();
      known =
          target instanceof FieldOf of ? new Variable.Field(of.field()) : contents(target, node);
      variables[node.id()] = known;
    }
    return known;
  }

  /** A member of a struct that no field holds is known by its handle alone, as a field is. */
  private Variable contents(Target target, Node node) {
    FieldRef member = target instanceof ElementOf element ? element.member() : null;
    Variable holder = holding(target.holder(), node);
    return new Variable.Contents(
        member != null && holder instanceof Variable.Unnamed ? new Variable.Field(member) : holder,
        target instanceof ElementOf,
        member);
  }

  /** The variable that a value was read from before its user, or is stored in. */
  private Variable holding(Value value, Node user) {
    for (Value origin : Provenance.origins(value)) {
      Node source =
          origin instanceof Result result && result.node().id() < user.id() ? result.node() : null;
      if (origin instanceof FinalField held) {
        return new Variable.Field(held.field());
      } else if (source != null && source.event() instanceof Access) {
        return of(source);
      } else if (homes.containsKey(origin)) {
        return new Variable.Field(homes.get(origin));
      }
    }
    return new Variable.Unnamed(graph, value);
  }
}
