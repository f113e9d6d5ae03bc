package dev.fencelint.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fencelint.ir.Span;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * A file's report once the user's settings have been applied, and what those settings did.
 *
 * @param report what to show: nothing excluded, suppressed, turned off or in the baseline
 * @param fingerprints of the findings to show, and of those that the baseline accepted
 */
public record Review(
    FileReport report,
    Map<Finding, Fingerprint> fingerprints,
    List<UnusedSuppression> unusedSuppressions) {
  public Review {
    fingerprints = Map.copyOf(fingerprints);
    unusedSuppressions = List.copyOf(unusedSuppressions);
  }

  /**
   * Tells a finding from every other in its file.
   *
   * @param occurrence counts the findings with this signature, from 1 in source order
   */
  public record Fingerprint(Signature signature, int occurrence) {
    /** A short form, which stays the same from one release to the next. */
    public String digest() {
      String text = String.join("\n", signature.declaration(), signature.rule(), signature.code());
      return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)) + ":" + occurrence;
    }
  }

  /** A name in {@code @SuppressWarnings} that is Fencelint's, and silences nothing. */
  public record UnusedSuppression(Span at, String name) {}
}
