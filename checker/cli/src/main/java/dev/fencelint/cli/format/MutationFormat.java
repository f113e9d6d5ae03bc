package dev.fencelint.cli.format;

import dev.fencelint.cli.check.Results;
import dev.fencelint.cli.mutate.Mutation;
import dev.fencelint.cli.mutate.Outcome;
import dev.fencelint.cli.mutate.Weakening;
import dev.fencelint.ir.Span;
import java.io.PrintWriter;

/** Weakenings, laid out like findings, and the count of those that were caught. */
public final class MutationFormat {
  private final Mutation.Report report;
  private final boolean showCaught;
  private final boolean colour;

  public MutationFormat(Mutation.Report report, boolean showCaught, boolean colour) {
    this.report = report;
    this.showCaught = showCaught;
    this.colour = colour;
  }

  /** The notes come first, so that the count is the last line on a terminal too. */
  public void write(PrintWriter out, PrintWriter err) {
    Results unchanged = report.unchanged();
    Summary.writeNotes(unchanged, report.leftOut(), err);
    if (report.outcomes().size() < report.possible()) {
      Summary.say(
          "tried a sample of "
              + report.outcomes().size()
              + " of the "
              + report.possible()
              + " weakenings",
          err);
    }
    err.flush();
    for (Outcome outcome : report.outcomes()) {
      if (showCaught || outcome.caughtBy().isEmpty()) {
        write(outcome, out);
      }
    }
    out.println(report.caught() + " of " + report.outcomes().size() + " weakenings caught");
    out.flush();
  }

  private void write(Outcome outcome, PrintWriter out) {
    Weakening weakening = outcome.weakening();
    Style style = outcome.caughtBy().isPresent() ? Style.FIX : Style.WARNING;
    String verdict =
        outcome.caughtBy().isPresent()
            ? "caught"
            : outcome.failure().isPresent() ? "not analysed" : "not caught";
    String detail =
        outcome
            .caughtBy()
            .map(finding -> finding.rule().name() + " at " + place(finding.at()))
            .or(outcome::failure)
            .map(words -> " (" + words + ")")
            .orElse("");
    out.println(
        String.join(
            ": ",
            Style.PLACE.apply(place(weakening.at()), colour),
            style.apply(verdict, colour),
            Style.PLAIN.apply(weakening.description() + detail, colour)));
    Excerpt excerpt = Excerpt.of(weakening.file().text(), weakening.at());
    out.println(Style.PLAIN.apply(excerpt.line(), colour));
    out.println(style.apply(excerpt.underline(), colour));
  }

  private String place(Span span) {
    return report.unchanged().pathOf(span) + ":" + span.line();
  }
}
