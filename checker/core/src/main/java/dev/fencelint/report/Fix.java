package dev.fencelint.report;

import java.net.URI;
import java.util.Comparator;
import java.util.List;

/**
 * A change to the source that removes a finding.
 *
 * @param description what it does, as an imperative with no capital or full stop
 * @param edits in source order and never overlapping; all are in the finding's own file
 */
public record Fix(String description, List<Edit> edits) {
  public Fix {
    edits = edits.stream().distinct().sorted(Edit.SOURCE_ORDER).toList();
  }

  /** Whether two sets of edits cannot both be made. An edit that is in both is made once. */
  public static boolean collide(List<Edit> some, List<Edit> others) {
    return some.stream().anyMatch(one -> others.stream().anyMatch(one::collidesWith));
  }

  /**
   * Replaces a range of the text that javac read, counted in chars as in a span. An empty range
   * inserts.
   */
  public record Edit(URI file, int start, int end, String replacement) {
    public static final Comparator<Edit> SOURCE_ORDER =
        Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end);

    private boolean collidesWith(Edit other) {
      boolean sameRange = start == other.start && end == other.end;
      return !equals(other) && (sameRange || (start < other.end && other.start < end));
    }
  }
}
