package dev.fencelint.proof;

import dev.fencelint.analysis.Scenario;
import dev.fencelint.analysis.Scenario.Move;
import dev.fencelint.analysis.Scenario.Part;
import dev.fencelint.analysis.Site;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The user's names for the variables of a scenario, as distinct identifiers. */
final class Names {
  private final Map<Part, String> names = new EnumMap<>(Part.class);

  Names(Scenario scenario) {
    for (Part part : List.of(Part.SIGNAL, Part.RELAY, Part.DATA)) {
      List<Move> moves = scenario.moves().filter(move -> move.part() == part).toList();
      if (!moves.isEmpty()) {
        String wanted =
            moves.stream()
                .sorted(Comparator.comparing(move -> move.act().writes()))
                .flatMap(
                    move ->
                        inSource(move)
                            // A call on the published object is named after the signal that holds
                            // it.
                            .filter(it -> move.access().isPresent() || !names.containsValue(it))
                            .stream())
                .findFirst()
                .orElse(
                    part == Part.DATA || scenario.shape() == Scenario.Shape.VALIDATION
                        ? "data"
                        : "signal");
        String name = wanted;
        for (int suffix = 2; names.containsValue(name); suffix++) {
          name = wanted + suffix;
        }
        names.put(part, name);
      }
    }
  }

  String of(Part part) {
    return Objects.requireNonNull(names.get(part));
  }

  /** The name of the field that a move accesses, or that holds what it accesses. */
  static Optional<String> inSource(Move move) {
    Optional<Site> named = Pattern.isLibraryHandover(move) ? move.site() : move.access();
    // A class file may hold a name that Java source could not.
    return named
        .flatMap(site -> site.variable().field())
        .map(
            field ->
                field
                    .name()
                    .replaceAll("[\\P{javaJavaIdentifierPart}\\p{javaIdentifierIgnorable}]", "_")
                    .replaceFirst("^(?=\\P{javaJavaIdentifierStart})", "_"));
  }
}
