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
import dev.fencelint.ir.MethodRef;
import dev.fencelint.report.Finding;
import java.io.IOException;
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
    Survey survey = new Survey(Optional.empty(), progress);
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
      Survey survey = new Survey(Optional.of(unchanged), progress);
      Results results =
          checker.check(
              drafts.latest(files).stream().map(file -> changed(file, changes.get(file))).toList(),
              survey);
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
      proposals.removeAll(blame(survey.objections(), proposals, results));
    }
  }

  private Set<Proposal> blame(
      List<Objection> objections, List<Proposal> proposals, Results results) {
    Set<Proposal> blamed = new HashSet<>();
    List<Function<Objection, List<Proposal>>> widening =
        List.of(
            objection ->
                objection.suspects().stream()
                    .map(suspect -> about(Set.of(suspect), proposals))
                    .filter(found -> !found.isEmpty())
                    .findFirst()
                    .orElse(List.of()),
            objection -> about(objection.neighbours(), proposals),
            objection -> proposals);
    for (int step = 0; blamed.isEmpty(); step++) {
      for (Objection objection : objections) {
        Finding finding = objection.finding();
        for (Proposal proposal : widening.get(step).apply(objection)) {
          if (blamed.add(proposal)) {
            withhold(
                proposal,
                "it would bring a %s in %s"
                        .formatted(finding.rule().name(), results.pathOf(finding.at()))
                    + ": "
                    + finding.message());
          }
        }
      }
    }
    return blamed;
  }

  private static List<Proposal> about(Set<Object> declarations, List<Proposal> proposals) {
    return proposals.stream()
        .filter(proposal -> proposal.marks().stream().anyMatch(mark -> isAbout(mark, declarations)))
        .toList();
  }

  /** A method's contract binds those that override it. */
  private static boolean isAbout(Mark mark, Set<Object> declarations) {
    return mark instanceof Proposal.OnField on
        ? declarations.contains(on.field())
        : declarations.stream()
            .anyMatch(
                other ->
                    other instanceof MethodRef method
                        && method.hasSignatureOf(((Proposal.OnMethod) mark).method()));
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
