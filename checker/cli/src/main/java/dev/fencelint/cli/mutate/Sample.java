package dev.fencelint.cli.mutate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;

/** A pseudo-random choice of weakenings that stays the same when lines or folders move. */
final class Sample {
  private Sample() {}

  /** In their given order. */
  static List<Weakening> of(List<Weakening> all, int size) {
    Map<String, Integer> alike = new HashMap<>();
    Map<Weakening, String> ranks = new HashMap<>();
    for (Weakening weakening : all) {
      String kind = weakening.at().fileName() + " " + weakening.description();
      String name = kind + " " + alike.merge(kind, 1, Integer::sum);
      ranks.put(weakening, UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString());
    }
    Set<Weakening> chosen =
        all.stream()
            .sorted(comparing(weakening -> Objects.requireNonNull(ranks.get(weakening))))
            .limit(size)
            .collect(toSet());
    return all.stream().filter(chosen::contains).toList();
  }
}
