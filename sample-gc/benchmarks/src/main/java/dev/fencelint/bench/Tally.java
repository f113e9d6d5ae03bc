package dev.fencelint.bench;

import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Counts operations by name. It is static because rewritten code has no other way to find it. */
public final class Tally {
  private static final Map<String, Long> COUNTS = new TreeMap<>();

  private Tally() {}

  public static synchronized void count(String operation) {
    COUNTS.merge(operation, 1L, Long::sum);
  }

  static synchronized SortedMap<String, Long> drain() {
    SortedMap<String, Long> counts = new TreeMap<>(COUNTS);
    COUNTS.clear();
    return counts;
  }
}
