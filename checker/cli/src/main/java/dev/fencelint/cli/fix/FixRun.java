package dev.fencelint.cli.fix;

import static java.util.stream.Collectors.groupingBy;

import dev.fencelint.cli.check.Results;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.report.Finding;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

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

  /** A file that has a fix and stays as it is. */
  public record Refusal(Path file, String reason) {}

  private final List<SourceFile> files;
  private final Charset charset;
  private final Checker checker;
  private final Map<URI, Draft> drafts = new HashMap<>();
  private final Map<URI, Refusal> refusals = new TreeMap<>();

  public FixRun(List<SourceFile> files, Charset charset, Checker checker) {
    this.files = List.copyOf(files);
    this.charset = charset;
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
    int refused = refusals.size();
    for (Draft draft : drafts()) {
      try {
        if (!Files.isWritable(draft.path())) {
          refuse(draft.original(), "it is read-only");
        } else if (!draft.save(charset)) {
          refuse(draft.original(), "it changed while it was being checked");
        }
      } catch (IOException e) {
        refuse(draft.original(), "it could not be replaced: " + e);
      }
    }
    return refusals.size() == refused ? drafted : checkDrafts();
  }

  /** In the order of their paths. */
  public List<Draft> drafts() {
    return drafts.values().stream().sorted(Comparator.comparing(Draft::path)).toList();
  }

  public List<Refusal> refusals() {
    return List.copyOf(refusals.values());
  }

  private Results checkDrafts() throws IOException {
    List<SourceFile> latest = new ArrayList<>();
    for (SourceFile file : files) {
      Draft draft = drafts.get(file.toUri());
      latest.add(draft == null ? file : draft.fixed());
    }
    return checker.check(latest);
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
      if (drafts.containsKey(uri) && (broken.contains(uri) || (tooLate && !findings.isEmpty()))) {
        refuse(file, "its fixes did not settle on code that parses, which is a bug in Fencelint");
        changed = true;
      } else if (!findings.isEmpty() && (drafts.containsKey(uri) || open(file, broken))) {
        Patch patch = new Patch();
        int taken = 0;
        for (Finding finding : findings) {
          taken += patch.add(finding.fix().orElseThrow()) ? 1 : 0;
        }
        drafts.put(uri, Objects.requireNonNull(drafts.get(uri)).with(patch, taken));
        changed = true;
      }
    }
    return changed;
  }

  /** Starts a draft of a file, or says why not. */
  private boolean open(SourceFile file, Set<URI> broken) throws IOException {
    if (refusals.containsKey(file.toUri())) {
      return false;
    } else if (file.damage().isPresent()) {
      refuse(file, "it is not valid " + charset);
    } else if (broken.contains(file.toUri())) {
      refuse(file, "it has syntax errors");
    } else if (!Files.isRegularFile(file.path())) {
      refuse(file, "it is in an archive, or is not a regular file");
    } else {
      Optional<Draft> draft = Draft.of(file, charset);
      draft.ifPresentOrElse(
          opened -> drafts.put(file.toUri(), opened),
          () -> refuse(file, "writing it as " + charset + " would change other bytes"));
    }
    return drafts.containsKey(file.toUri());
  }

  private void refuse(SourceFile file, String reason) {
    drafts.remove(file.toUri());
    refusals.put(file.toUri(), new Refusal(file.path(), reason));
  }
}
