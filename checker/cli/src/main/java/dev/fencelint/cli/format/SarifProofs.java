package dev.fencelint.cli.format;

import dev.fencelint.cli.litmus.Explanation;
import dev.fencelint.ir.Span;
import dev.fencelint.model.Position;
import dev.fencelint.report.Finding;
import dev.fencelint.report.Fix;
import dev.fencelint.report.Proof;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A finding's execution and fix, as SARIF objects. Components bear their JSON names. */
final class SarifProofs {
  private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");

  record CodeFlow(Sarif.Message message, List<ThreadFlow> threadFlows) {}

  record ThreadFlow(String id, Sarif.Message message, List<ThreadFlowLocation> locations) {}

  record ThreadFlowLocation(Step location) {}

  /** GitHub wants a place for each, so an assumed access has that of the finding. */
  record Step(Sarif.PhysicalLocation physicalLocation, Sarif.Message message) {}

  record Repair(Sarif.Message description, List<ArtifactChange> artifactChanges) {}

  record ArtifactChange(Sarif.Artifact artifactLocation, List<Replacement> replacements) {}

  record Replacement(Sarif.Region deletedRegion, Content insertedContent) {}

  record Content(String text) {}

  private record Point(int line, int column) {}

  private final Function<Span, Sarif.PhysicalLocation> place;
  private final Function<String, Sarif.Message> message;

  SarifProofs(
      Function<Span, Sarif.PhysicalLocation> place, Function<String, Sarif.Message> message) {
    this.place = place;
    this.message = message;
  }

  /** Null, for no property at all, if there is no failing execution. */
  @Nullable List<CodeFlow> codeFlows(Finding finding) {
    Proof proof = finding.proof().filter(Proof::showsFailure).orElse(null);
    if (proof == null) {
      return null;
    }
    Proof.Trial trial = proof.before();
    List<ThreadFlow> threads = new ArrayList<>();
    for (int thread = 0; thread < trial.threads().size(); thread++) {
      List<ThreadFlowLocation> steps = new ArrayList<>();
      for (int index = 0; index < trial.test().threads().get(thread).size(); index++) {
        Position position = new Position(thread, index);
        Proof.Origin origin = Objects.requireNonNull(trial.origins().get(position));
        String words =
            Explanation.step(trial, position)
                + (origin.at().isPresent() ? "" : " (" + origin.text() + ")");
        steps.add(
            new ThreadFlowLocation(
                new Step(place.apply(origin.at().orElse(finding.at())), message.apply(words))));
      }
      threads.add(
          new ThreadFlow("thread" + thread, message.apply(trial.threads().get(thread)), steps));
    }
    List<String> sentences = new ArrayList<>(List.of(Explanation.verdictBefore(proof)));
    sentences.addAll(Explanation.assumptions(proof));
    return List.of(new CodeFlow(message.apply(String.join(" ", sentences)), threads));
  }

  /** Null if there is no fix. Lines and columns are used, since a BOM would shift offsets. */
  @Nullable List<Repair> fixes(Finding finding, String text) {
    Fix fix = finding.fix().orElse(null);
    if (fix == null) {
      return null;
    }
    List<Replacement> replacements =
        fix.edits().stream().map(edit -> replacement(edit, text)).toList();
    Sarif.Artifact file = place.apply(finding.at()).artifactLocation();
    return List.of(
        new Repair(
            message.apply(fix.description()), List.of(new ArtifactChange(file, replacements))));
  }

  private static Replacement replacement(Fix.Edit edit, String text) {
    Point start = point(text, edit.start());
    Point end = point(text, edit.end());
    return new Replacement(
        new Sarif.Region(start.line(), start.column(), end.line(), end.column()),
        new Content(edit.replacement()));
  }

  private static Point point(String text, int offset) {
    int line = 1;
    int lineStart = 0;
    for (Matcher end = LINE_END.matcher(text).region(0, offset); end.find(); line++) {
      lineStart = end.end();
    }
    return new Point(line, offset - lineStart + 1);
  }
}
