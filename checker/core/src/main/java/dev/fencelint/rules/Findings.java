package dev.fencelint.rules;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.ir.Body;
import dev.fencelint.ir.Bound;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Unit;
import dev.fencelint.repair.Rewriter;
import dev.fencelint.report.Finding;
import dev.fencelint.report.Finding.Note;
import dev.fencelint.report.Profile;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs the rules on one file, and keeps one finding for each faulty access. */
public final class Findings {
  private static final int MOST_NOTES = 5;

  private record Fault(Span access, Hazard.Aspect aspect) {}

  /**
   * One account of a fault.
   *
   * @param distance how many calls lie between the place reported and the faulty access
   * @param access the faulty access if this file shows it, and otherwise the place reported
   */
  private record Candidate(
      Finding finding, Hazard hazard, Profile profile, int precedence, int distance, Span access) {}

  private static final Comparator<Candidate> BEST_FIRST =
      Comparator.comparing(Candidate::profile)
          .thenComparing(Candidate::precedence)
          .thenComparing(candidate -> candidate.hazard().isLastResort())
          .thenComparing(Candidate::distance)
          .thenComparing(candidate -> candidate.finding().at().start());

  private final Judge judge;
  private final FileAnalysis analysis;
  private final URI file;
  private final Profile profile;
  private final List<Rule> rules = Rules.all();
  private final Map<Fault, Candidate> best = new LinkedHashMap<>();

  public Findings(FileAnalysis analysis, URI file, Profile profile, Rewriter rewriter) {
    this.judge = new Judge(analysis, rewriter);
    this.analysis = analysis;
    this.file = file;
    this.profile = profile;
  }

  public void check(MethodFacts method) {
    for (Rule rule : rules) {
      if (rule.info().profile().compareTo(profile) <= 0) {
        rule.check(method, analysis, hazard -> add(rule, hazard));
      }
    }
  }

  /**
   * In source order. Two faults that one rule shows at one place make one finding. If its fix or
   * proof fails to be built, a finding comes without them, and the failure is passed on.
   */
  public List<Finding> all(Consumer<Unit.Failure> failures) {
    Map<List<Object>, List<Candidate>> byPlace = new LinkedHashMap<>();
    for (Candidate candidate : best.values().stream().sorted(BEST_FIRST).toList()) {
      Finding finding = candidate.finding();
      byPlace
          .computeIfAbsent(List.of(finding.rule(), finding.at()), key -> new ArrayList<>())
          .add(candidate);
    }
    return byPlace.values().stream()
        .map(
            here ->
                complete(here.get(0), failures)
                    .about(
                        here.stream().map(Candidate::access).distinct().toList(),
                        causeOf(here.get(0))))
        .sorted(
            Comparator.comparing((Finding each) -> each.at().line())
                .thenComparing(each -> each.at().start()))
        .toList();
  }

  private Finding complete(Candidate candidate, Consumer<Unit.Failure> failures) {
    Finding finding = candidate.finding();
    try {
      return judge.complete(finding, candidate.hazard());
    } catch (RuntimeException | StackOverflowError | AssertionError e) {
      failures.accept(Unit.Failure.of(finding.at(), candidate.hazard().at().method().method(), e));
      return finding;
    }
  }

  private static Optional<Finding.Cause> causeOf(Candidate candidate) {
    Hazard hazard = candidate.hazard();
    return hazard.aspect() == Hazard.Aspect.READ
            && hazard.fault().node().event() instanceof Access access
            && access.isPlain()
            && access.via() == null
            && access.target() instanceof FieldOf target
        ? Optional.of(new Finding.Cause(target.field(), candidate.profile()))
        : Optional.empty();
  }

  private void add(Rule rule, Hazard hazard) {
    Frame frame = hazard.exactFrame().orElseGet(() -> frameOf(hazard));
    if (hazard.profile().compareTo(profile) > 0 || !frame.file().equals(file)) {
      return;
    }
    Profile shownIn = Judge.profileOf(hazard).orElse(null);
    if (shownIn == null || shownIn.compareTo(profile) > 0) {
      return;
    }
    if (hazard.dependsOnOrdering() && Doubts.surround(hazard)) {
      analysis.linker().cuts().meet(Bound.UNSEEN_CALL);
      return;
    }
    Span at = hazard.at().node().spanIn(frame);
    Finding finding =
        new Finding(
            rule.info(),
            at,
            hazard.message(),
            hazard.exactFrame().isPresent() ? List.of() : notes(hazard, at),
            hazard.advice());
    Span access = hazard.fault().visibleSpan();
    Candidate candidate =
        new Candidate(
            finding,
            hazard,
            shownIn,
            rules.indexOf(rule),
            hazard.fault().node().frame().depth() - frame.depth(),
            hazard.exactFrame().isEmpty() && access.file().equals(file) ? access : at);
    Stream.concat(Stream.of(hazard.fault()), hazard.explained().stream())
        .forEach(
            site ->
                best.merge(
                    new Fault(
                        hazard.exactFrame().isPresent() ? at : site.visibleSpan(),
                        site.equals(hazard.fault()) ? hazard.aspect() : Hazard.Aspect.READ),
                    candidate,
                    (a, b) -> BEST_FIRST.compare(a, b) <= 0 ? a : b));
  }

  /**
   * The innermost frame that shows the whole hazard. If that is in another file, the hazard is that
   * file's to report, unless code in this one brings it about.
   */
  private Frame frameOf(Hazard hazard) {
    Frame frame =
        hazard
            .fault()
            .visibleFrame()
            .around(hazard.at().visibleFrame())
            .around(hazard.partner().visibleFrame());
    Frame whole = frame.around(hazard.context().visibleFrame());
    while (!frame.file().equals(file) && !frame.equals(whole)) {
      frame = Objects.requireNonNull(frame.caller());
    }
    return frame;
  }

  private static List<Note> notes(Hazard hazard, Span at) {
    List<Note> notes = new ArrayList<>();
    hazard
        .remarks()
        .forEach(remark -> notes.add(new Note(remark.site().visibleSpan(), remark.words())));
    notes.addAll(hazard.asides());
    for (Site site : List.of(hazard.fault(), hazard.at())) {
      if (!site.node().span().equals(site.visibleSpan())
          || (site.equals(hazard.at()) && !site.node().span().equals(at))) {
        String words =
            "the access itself is here, in " + Words.method(site.node().frame().method());
        notes.add(Math.min(notes.size(), MOST_NOTES - 2), new Note(site.node().span(), words));
      }
    }
    Set<Span> seen = new HashSet<>(List.of(Body.NO_SOURCE));
    return notes.stream().filter(note -> seen.add(note.at())).limit(MOST_NOTES).toList();
  }
}
