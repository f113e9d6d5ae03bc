package dev.fencelint.link;

import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.GraphBuilder;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Phi;
import dev.fencelint.ir.Value.Result;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * What the value objects that one graph makes hold, so that a value is followed into and out of
 * one.
 */
final class KnownFields {
  private final GraphBuilder graph;
  private final Predicate<TypeRef> isValueClass;
  private final Map<Value, Value> contents = new HashMap<>();

  KnownFields(GraphBuilder graph, Predicate<TypeRef> isValueClass) {
    this.graph = graph;
    this.isValueClass = isValueClass;
  }

  /** Hears of each access. A field that is assigned in two places stays unknown. */
  void meet(Access access) {
    if (access.writes()
        && access.isFinal()
        && access.target() instanceof FieldOf of
        && of.holder() instanceof Result made
        && made.node().event() instanceof New created
        && !access.stored().equals(Value.UNKNOWN)
        && isValueClass.test(created.type())) {
      Value field = new FinalField(made, of.field());
      contents.merge(field, access.stored(), (first, second) -> field);
    }
  }

  /** The value with each known field of a wrapper replaced by its content. */
  Value open(Value value) {
    return value instanceof FinalField held
        ? content(held, open(held.holder()))
        : contents.isEmpty()
            ? value
            : value.map(leaf -> leaf instanceof FinalField ? open(leaf) : leaf);
  }

  private Value content(FinalField written, Value holder) {
    if (holder instanceof Result made
        && made.node().event() instanceof New created
        && created.captures().containsKey(written.field())) {
      return Objects.requireNonNull(created.captures().get(written.field()));
    }
    FinalField held =
        holder.equals(written.holder()) ? written : new FinalField(holder, written.field());
    Value known = contents.get(held);
    if (known != null) {
      return known;
    }
    // The head of a loop that is still open has one operand so far.
    if (held.holder() instanceof Phi phi
        && phi.operands().size() > 1
        && !phi.merge().isLoopHead()) {
      List<Value> fields =
          phi.operands().stream().<Value>map(each -> new FinalField(each, held.field())).toList();
      if (fields.stream().allMatch(contents::containsKey)) {
        Value joined =
            graph.join(
                phi.merge(),
                fields.stream().map(each -> contents.getOrDefault(each, each)).toList());
        contents.put(held, joined);
        return joined;
      }
    }
    return held;
  }
}
