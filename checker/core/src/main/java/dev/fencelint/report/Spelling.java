package dev.fencelint.report;

import static java.util.Comparator.comparingInt;

import java.util.List;
import java.util.Locale;

/** Words the complaint about a misspelt name. */
public final class Spelling {
  private Spelling() {}

  /** As in {@code unknown rule 'MisingAcquire'; did you mean 'MissingAcquire'?}. */
  public static String unknown(String kind, String typed, List<String> known) {
    String hint =
        known.stream()
            .min(comparingInt(name -> editDistance(typed, name)))
            .filter(name -> editDistance(typed, name) <= Math.max(2, name.length() / 3))
            .map(name -> "did you mean '" + name + "'?")
            .orElseGet(() -> "expected one of " + String.join(", ", known));
    return "unknown %s '%s'; %s".formatted(kind, typed, hint);
  }

  private static int editDistance(String typed, String name) {
    String from = typed.toLowerCase(Locale.ROOT);
    String to = name.toLowerCase(Locale.ROOT);
    int[][] edits = new int[from.length() + 1][to.length() + 1];
    for (int i = 0; i <= from.length(); i++) {
      for (int j = 0; j <= to.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
        } else {
          int replace = edits[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
          edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        }
      }
    }
    return edits[from.length()][to.length()];
  }
}
