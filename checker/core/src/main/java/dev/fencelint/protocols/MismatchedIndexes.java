package dev.fencelint.protocols;

import dev.fencelint.facts.Site;
import dev.fencelint.flow.Fact;
import dev.fencelint.flow.Graph;
import dev.fencelint.flow.Provenance;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Folding;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Result;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds optimistic reads that can go out of bounds before they are validated. */
public final class MismatchedIndexes {
  /** An element read whose index and array come from different variables. */
  public record Mismatch(Site element, Site index, Site array) {}

  private final AccessIndex accesses;
  private final Validations validations;

  public MismatchedIndexes(AccessIndex accesses, Validations validations) {
    this.accesses = accesses;
    this.validations = validations;
  }

  /** An array that is indexed, before validation, by what may belong to another array. */
  public Optional<Mismatch> at(Site element) {
    if (!(element.access().target() instanceof ElementOf target)
        || !(target.holder() instanceof Result array && array.node().event() instanceof Access)) {
      return Optional.empty();
    }
    Value length = Folding.finalField(array, FieldRef.LENGTH);
    Set<Value> inputs = Provenance.inputs(target.index());
    Site holder = element.at(array.node());
    return inputs.stream()
        .map(
            input ->
                input instanceof FinalField other && other.field().equals(FieldRef.LENGTH)
                    ? other.holder()
                    : input)
        .flatMap(
            input ->
                input instanceof Result load
                        && load.node().event() instanceof Access access
                        && access.target() instanceof FieldOf
                    ? Stream.of(element.at(load.node()))
                    : Stream.empty())
        .filter(
            index ->
                validations.isOptimistic(element)
                    && validations.isOptimistic(holder)
                    && validations.isOptimistic(index)
                    && !areValidated(index, holder, element))
        .filter(
            index ->
                !inputs.contains(length)
                    && element
                        .graph()
                        .guards(element.node())
                        .noneMatch(way -> Provenance.inputs(Fact.at(way).test()).contains(length)))
        .filter(
            index ->
                accesses.writers(index.variable()).findAny().isPresent()
                    && accesses.writers(holder.variable()).findAny().isPresent())
        .findFirst()
        .map(index -> new Mismatch(element, index, holder));
  }

  private static boolean areValidated(Site index, Site array, Site element) {
    Graph graph = element.graph();
    return element
        .method()
        .calls(Role.VALIDATE::equals)
        .anyMatch(
            check ->
                graph.precedes(index.node(), check)
                    && graph.precedes(array.node(), check)
                    && graph.waysOn(check).stream()
                        .anyMatch(way -> graph.dominates(way, element.node())));
  }
}
