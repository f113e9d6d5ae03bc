package dev.fencelint.cli.history;

import static java.util.stream.Collectors.toSet;

import dev.fencelint.cli.check.Results;
import dev.fencelint.cli.format.Count;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.report.Finding;
import dev.fencelint.report.Identity;
import dev.fencelint.report.Review;
import dev.fencelint.report.Signature;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The findings of the merge base, as far as it takes to tell which of today's are new. */
public final class OldFindings {
  /** Checks some files of the merge base, with the others in view. */
  @FunctionalInterface
  public interface Checker {
    Results check(List<SourceFile> files, Predicate<SourceFile> wanted) throws IOException;
  }

  private final String title;
  private final Set<URI> survivors = new HashSet<>();
  private final Set<List<Object>> inSurvivors = new HashSet<>();
  private final List<Signature> inGoneFiles = new ArrayList<>();

  /** Only the files that have findings today are checked again, and those that are gone. */
  public OldFindings(MergeBase base, Results today, Checker checker) throws IOException {
    title = base.title();
    Set<URI> wanted = today.findings().stream().map(each -> each.at().file()).collect(toSet());
    List<SourceFile> files = new ArrayList<>();
    for (SourceFile file : today.files().values()) {
      base.versionOf(file.path()).ifPresent(files::add);
    }
    files.forEach(file -> survivors.add(file.toUri()));
    List<SourceFile> gone = base.goneFiles();
    if (!survivors.containsAll(wanted)) {
      gone.forEach(file -> wanted.add(file.toUri()));
    }
    files.addAll(gone);
    files.sort(Comparator.comparing(SourceFile::path));
    if (!files.isEmpty()) {
      checker.check(files, file -> wanted.contains(file.toUri())).reviews().forEach(this::add);
    }
  }

  private void add(URI file, Review review) {
    for (Identity identity : review.identities().values()) {
      if (survivors.contains(file)) {
        identity.accesses().forEach(access -> inSurvivors.add(List.of(file, access)));
      } else {
        inGoneFiles.addAll(wherever(identity));
      }
    }
  }

  /** The results with only their new findings. */
  public Results removeFrom(Results results) {
    List<Signature> unclaimed = new ArrayList<>(inGoneFiles);
    Set<Finding> old = new HashSet<>();
    for (Finding finding : results.findings()) {
      URI file = finding.at().file();
      Identity identity = results.identityOf(finding);
      if (survivors.contains(file)
          ? identity.accesses().stream().allMatch(each -> inSurvivors.contains(List.of(file, each)))
          : wherever(identity).stream().allMatch(unclaimed::remove)) {
        old.add(finding);
      }
    }
    return old.isEmpty()
        ? results
        : results.without(
            old, "left out " + Count.findings(old.size()) + " that " + title + " has too");
  }

  /** Without the top-level class, which is renamed with its file. */
  private static Collection<Signature> wherever(Identity identity) {
    return identity.accesses().stream()
        .map(Identity.Fingerprint::signature)
        .map(
            access -> {
              String declaration = access.declaration();
              String member = declaration.substring(declaration.indexOf('.') + 1);
              return new Signature(member, access.rule(), access.code());
            })
        .toList();
  }
}
