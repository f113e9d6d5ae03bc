package dev.fencelint.cli.fix;

import static java.util.stream.Collectors.groupingBy;

import dev.fencelint.cli.check.Results;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.report.Finding;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Fixes and checks again, in memory, until nothing is left to fix. One round is not enough: fixes
 * may collide, and one fault may hide the next.
 */
public final class FixRun {
  private static final int MOST_ROUNDS = 10;

  /** Checks a set of files. */
  @FunctionalInterface
  public interface Checker {
    Results check(List<SourceFile> files) throws IOException;
  }

  private final List<SourceFile> files;

  private final Checker checker;
  private final Drafts drafts;

  public FixRun(List<SourceFile> files, Charset charset, Checker checker) {
    this.files = List.copyOf(files);
    this.drafts = new Drafts(charset);
    this.checker = checker;
  }

  /** Drafts the fixes for what a check of the files found, and returns what would be left. */
  public Results draft(Results found) throws IOException {
    Results results = found;
    for (int round = 1; fixOnce(results, round > MOST_ROUNDS); round++) {
      results = checkDrafts();
    }
    return results;
  }

  /** Writes the drafts, each on its own, and returns what is left in the files as they now are. */
  public Results save(Results drafted) throws IOException {
    return drafts.save() ? drafted : checkDrafts();
  }

  public Drafts drafts() {
    return drafts;
  }

  private Results checkDrafts() throws IOException {
    return checker.check(drafts.latest(files));
  }

  /** Returns whether any text has changed. */
  private boolean fixOnce(Results results, boolean tooLate) throws IOException {
    Set<URI> broken = new HashSet<>();
    results.broken().forEach(file -> broken.add(file.at().file()));
    Map<URI, List<Finding>> fixable =
        results.findings().stream()
            .filter(finding -> finding.fix().isPresent())
            .collect(groupingBy(finding -> finding.at().file()));
    boolean changed = false;
    for (SourceFile file : files) {
      URI uri = file.toUri();
      List<Finding> findings = fixable.getOrDefault(uri, List.of());
      if (drafts.has(file) && (broken.contains(uri) || (tooLate && !findings.isEmpty()))) {
        drafts.refuse(
            file, "its fixes did not settle on code that parses, which is a bug in Fencelint");
        changed = true;
      } else if (!findings.isEmpty() && drafts.open(file, broken.contains(uri))) {
        Patch patch = new Patch();
        int taken = 0;
        for (Finding finding : findings) {
          taken += patch.add(finding.fix().orElseThrow()) ? 1 : 0;
        }
        drafts.apply(file, patch, taken);
        changed = true;
      }
    }
    return changed;
  }
}
