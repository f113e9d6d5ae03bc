package dev.fencelint.proof;

import dev.fencelint.facts.Site;
import dev.fencelint.protocols.Scenario;
import dev.fencelint.protocols.Scenario.Action;
import dev.fencelint.protocols.Scenario.Part;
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
      List<Action> actions = scenario.actions().filter(action -> action.part() == part).toList();
      if (!actions.isEmpty()) {
        String wanted =
            actions.stream()
                .sorted(Comparator.comparing(action -> action.act().writes()))
                .flatMap(
                    action ->
                        inSource(action)
                            // A call on the published object is named after the signal that holds
                            // it.
                            .filter(it -> action.access().isPresent() || !names.containsValue(it))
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

  /** The name of the field that a action accesses, or that holds what it accesses. */
  static Optional<String> inSource(Action action) {
    Optional<Site> named = Pattern.isLibraryHandover(action) ? action.site() : action.access();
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
