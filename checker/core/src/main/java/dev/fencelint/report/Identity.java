package dev.fencelint.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Comparator;
import java.util.List;
import java.util.UUID;

/**
 * What baselines and SARIF know a finding by. Its words and its related places have no part in it.
 *
 * @param accesses of each faulty access, with the parameter types of the methods around it
 * @param place of the place reported, with bare method names, as format 1 and {@code fencelint/v1}
 *     have it
 */
public record Identity(List<Fingerprint> accesses, Fingerprint place) {
  public Identity {
    accesses = accesses.stream().sorted(Comparator.comparing(Fingerprint::digest)).toList();
  }

  /**
   * Tells some code from all other in its file.
   *
   * @param occurrence counts the uses of this signature, from 1 in the order of the findings
   */
  public record Fingerprint(Signature signature, int occurrence) {
    /** A short form, which stays the same from one release to the next. */
    public String digest() {
      String text = String.join("\n", signature.declaration(), signature.rule(), signature.code());
      return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)) + ":" + occurrence;
    }
  }
}
