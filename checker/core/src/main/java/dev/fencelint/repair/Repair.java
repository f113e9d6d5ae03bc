package dev.fencelint.repair;

import dev.fencelint.proof.Pattern;
import dev.fencelint.report.Fix;
import dev.fencelint.report.Fix.Edit;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One change, as the user gets it and as the model sees it.
 *
 * @param steps the parts of its description
 */
public record Repair(List<String> steps, List<Edit> edits, UnaryOperator<Pattern> effect) {
  /** Nothing if there are no edits. */
  static Stream<Repair> of(String words, List<Edit> edits, UnaryOperator<Pattern> effect) {
    return edits.isEmpty() ? Stream.empty() : Stream.of(new Repair(List.of(words), edits, effect));
  }

  public Fix fix() {
    return new Fix(String.join(", and ", steps), edits);
  }

  /** Both changes, unless their edits collide. */
  Optional<Repair> and(Repair other) {
    if (Fix.collide(edits, other.edits)) {
      return Optional.empty();
    }
    return Optional.of(
        new Repair(
            Stream.concat(steps.stream(), other.steps.stream()).distinct().toList(),
            Stream.concat(edits.stream(), other.edits.stream()).distinct().toList(),
            pattern -> other.effect.apply(effect.apply(pattern))));
  }
}
