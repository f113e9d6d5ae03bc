package dev.fencelint.report;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Matches the findings of one file with its entries in a baseline. An entry serves only once. */
public final class Acceptance {
  private final List<Signature> accesses = new ArrayList<>();
  private final List<Signature> places = new ArrayList<>();

  private Acceptance(List<Baseline.Entry> entries) {
    entries.forEach(entry -> (entry.format1() ? places : accesses).add(entry.signature()));
  }

  /**
   * The findings that the entries accept.
   *
   * @param findings all of the file's, in source order
   * @param identities of those that nothing else has silenced
   */
  public static Set<Finding> of(
      List<Baseline.Entry> entries, List<Finding> findings, Map<Finding, Identity> identities) {
    Acceptance open = new Acceptance(entries);
    Set<Finding> accepted = new HashSet<>();
    Set<Finding> byPlace = new HashSet<>();
    for (Finding finding : findings) {
      Identity identity = identities.get(finding);
      if (identity != null && open.takeAccesses(identity)) {
        accepted.add(finding);
      } else if (identity != null && open.places.remove(identity.place().signature())) {
        byPlace.add(finding);
      }
    }
    accepted.addAll(byPlace);
    // Format 1 has one entry for a whole group. Two show that there was no group when it was
    // written.
    for (List<Finding> group : LikeFindings.group(findings)) {
      if (group.stream().filter(byPlace::contains).count() == 1) {
        accepted.addAll(group);
      }
    }
    return accepted;
  }

  private boolean takeAccesses(Identity identity) {
    boolean all = true;
    for (Identity.Fingerprint access : identity.accesses()) {
      all &= accesses.remove(access.signature());
    }
    return all;
  }
}
