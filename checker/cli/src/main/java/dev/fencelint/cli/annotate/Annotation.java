package dev.fencelint.cli.annotate;

import com.github.javaparser.ast.body.FieldDeclaration;
import dev.fencelint.analysis.Proposal;
import dev.fencelint.analysis.Proposal.Mark;
import dev.fencelint.cli.annotate.Declarations.Declaration;
import dev.fencelint.cli.annotate.Survey.Objection;
import dev.fencelint.cli.check.Results;
import dev.fencelint.cli.check.SourceCheck;
import dev.fencelint.cli.fix.Drafts;
import dev.fencelint.cli.parse.ParsedSources;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.report.Finding;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Drafts the inferred contracts, and takes back each one that a check of the drafts objects to. */
public final class Annotation {
  /** Checks a set of files. */
  @FunctionalInterface
  public interface Checker {
    Results check(List<SourceFile> files, SourceCheck.Listener listener) throws IOException;
  }

  /**
   * What a run gave.
   *
   * @param unchanged the check of the sources as they were
   * @param withheld a sentence for each contract that the code suggests and does not keep
   * @param unparsed the files that got no contract because they could not be read
   */
  public record Report(
      Results unchanged, List<String> withheld, List<Results.BrokenFile> unparsed) {}

  private final List<SourceFile> files;
  private final List<Path> classPath;
  private final Drafts drafts;
  private final Checker checker;
  private final SourceCheck.Listener progress;
  private final Map<Mark, String> withheld = new LinkedHashMap<>();
  private final Set<Proposal> tried = new HashSet<>();

  public Annotation(
      List<SourceFile> files,
      List<Path> classPath,
      Drafts drafts,
      Checker checker,
      SourceCheck.Listener progress) {
    this.files = List.copyOf(files);
    this.classPath = List.copyOf(classPath);
    this.drafts = drafts;
    this.checker = checker;
    this.progress = progress;
  }

  /** Goes on while the contracts bring new ones to light, so that a second run has none to add. */
  public Report run() throws IOException {
    Survey survey = new Survey(Optional.empty(), file -> true, progress);
    Results unchanged = checker.check(files, survey);
    while (true) {
      try (ParsedSources parsed = new ParsedSources(drafts.latest(files), classPath)) {
        Declarations declarations = new Declarations(parsed.files(), survey.protocol());
        List<Proposal> proposals = new ArrayList<>();
        for (Proposal proposal : survey.protocol().proposals()) {
          if (canWrite(proposal, declarations, unchanged)) {
            proposals.add(proposal);
          }
        }
        Optional<Survey> next =
            tried.addAll(proposals) ? settle(proposals, declarations, unchanged) : Optional.empty();
        if (next.isEmpty()) {
          return new Report(
              unchanged,
              List.copyOf(withheld.values()),
              parsed.unparsed().stream()
                  .filter(file -> !unchanged.excluded().contains(file.at().file()))
                  .toList());
        }
        survey = next.get();
      }
    }
  }

  /** Drafts the proposals that bring no finding, if any, and returns the check that showed it. */
  private Optional<Survey> settle(
      List<Proposal> proposals, Declarations declarations, Results unchanged) throws IOException {
    while (true) {
      dropPartialDeclarations(proposals, declarations);
      if (proposals.isEmpty()) {
        return Optional.empty();
      }
      Map<SourceFile, Insertions> changes = insertions(proposals, declarations);
      Survey survey = new Survey(Optional.of(unchanged), file -> true, progress);
      Results results = check(changes, survey);
      if (results.broken().size() > unchanged.broken().size()
          || results.skipped().size() > unchanged.skipped().size()) {
        throw new IllegalStateException(
            "the annotated sources could not be checked, so nothing was written");
      } else if (survey.objections().isEmpty()) {
        changes.forEach(
            (file, insertions) -> drafts.apply(file, insertions.patch(), insertions.count()));
        proposals.forEach(proposal -> withheld.remove(proposal.subject()));
        return Optional.of(survey);
      }
      boolean blamed = false;
      List<Proposal> all = List.copyOf(proposals);
      for (Objection objection : survey.objections()) {
        for (Proposal suspect : suspects(objection, all)) {
          blamed = true;
          if (proposals.remove(suspect)) {
            withhold(suspect, objection, results);
          }
        }
      }
      if (!blamed) {
        Objection objection = survey.objections().get(0);
        withhold(
            proposals.remove(bisect(all, objection.finding().at().file(), declarations, unchanged)),
            objection,
            results);
      }
    }
  }

  private Results check(Map<SourceFile, Insertions> changes, Survey survey) throws IOException {
    return checker.check(
        drafts.latest(files).stream().map(file -> changed(file, changes.get(file))).toList(),
        survey);
  }

  /** The index of the proposal with which, after those before it, a file gets a new finding. */
  private int bisect(
      List<Proposal> proposals, URI file, Declarations declarations, Results unchanged)
      throws IOException {
    int harmless = 0;
    int harmful = proposals.size();
    while (harmful - harmless > 1) {
      int middle = (harmless + harmful) / 2;
      Survey survey =
          new Survey(Optional.of(unchanged), source -> source.toUri().equals(file), progress);
      check(insertions(proposals.subList(0, middle), declarations), survey);
      if (survey.objections().isEmpty()) {
        harmless = middle;
      } else {
        harmful = middle;
      }
    }
    return harmless;
  }

  /** The proposals for the first of an objection's suspects that has any. */
  private static List<Proposal> suspects(Objection objection, List<Proposal> proposals) {
    return objection.suspects().stream()
        .map(
            suspect ->
                proposals.stream()
                    .filter(
                        proposal ->
                            proposal.marks().stream().anyMatch(mark -> isAbout(mark, suspect)))
                    .toList())
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private static boolean isAbout(Mark mark, Object declaration) {
    return declaration.equals(
        mark instanceof Proposal.OnField on ? on.field() : ((Proposal.OnMethod) mark).method());
  }

  private void withhold(Proposal proposal, Objection objection, Results results) {
    Finding finding = objection.finding();
    withhold(
        proposal,
        "it would bring a %s in %s: %s"
            .formatted(finding.rule().name(), results.pathOf(finding.at()), finding.message()));
  }

  /** In {@code Node a, b;} an annotation is on both. */
  private void dropPartialDeclarations(List<Proposal> proposals, Declarations declarations) {
    Function<Mark, List<Object>> key =
        mark -> List.of(declarations.of(mark).orElseThrow().place(), mark.annotation());
    for (int before = -1; before != proposals.size(); ) {
      before = proposals.size();
      Map<List<Object>, Long> wanted =
          marks(proposals).collect(Collectors.groupingBy(key, Collectors.counting()));
      for (Proposal proposal : List.copyOf(proposals)) {
        if (proposal.marks().stream()
            .anyMatch(
                mark ->
                    declarations.of(mark).orElseThrow().node() instanceof FieldDeclaration field
                        && wanted.getOrDefault(key.apply(mark), 0L)
                            < field.getVariables().size())) {
          proposals.remove(proposal);
          withhold(proposal, "it is declared together with a field of another kind");
        }
      }
    }
  }

  private static Map<SourceFile, Insertions> insertions(
      List<Proposal> proposals, Declarations declarations) {
    Map<SourceFile, Insertions> changes = new HashMap<>();
    Set<List<Object>> made = new HashSet<>();
    for (Mark mark : marks(proposals).sorted(Comparator.comparing(Mark::annotation)).toList()) {
      Declaration declaration = declarations.of(mark).orElseThrow();
      if (made.add(List.of(declaration.place(), mark.annotation()))) {
        changes
            .computeIfAbsent(declaration.file().source(), any -> new Insertions(declaration.file()))
            .annotate(declaration.node(), mark.annotation());
      }
    }
    return changes;
  }

  private boolean canWrite(Proposal proposal, Declarations declarations, Results unchanged)
      throws IOException {
    for (Mark mark : proposal.marks()) {
      SourceFile file = declarations.of(mark).map(found -> found.file().source()).orElse(null);
      if (file == null || unchanged.excluded().contains(file.toUri())) {
        return false;
      }
      // Known in time, so that no contract is written without those that it needs.
      if (Files.isRegularFile(file.path()) && !Files.isWritable(file.path())) {
        drafts.refuse(file, "it is read-only");
      }
      if (!drafts.open(
          file,
          unchanged.broken().stream()
              .anyMatch(broken -> broken.at().file().equals(file.toUri())))) {
        return false;
      }
    }
    return true;
  }

  private void withhold(Proposal proposal, String reason) {
    Mark subject = proposal.subject();
    withheld.put(
        subject,
        "%s does not get @%s, since %s".formatted(subject.title(), subject.annotation(), reason));
  }

  private static Stream<Mark> marks(List<Proposal> proposals) {
    return proposals.stream().flatMap(proposal -> proposal.marks().stream());
  }

  private static SourceFile changed(SourceFile file, @Nullable Insertions insertions) {
    return insertions == null
        ? file
        : new SourceFile(file.path(), insertions.patch().applyTo(file.text()));
  }
}
