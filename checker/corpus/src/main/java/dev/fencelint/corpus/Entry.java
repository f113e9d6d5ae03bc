package dev.fencelint.corpus;

import java.nio.file.Path;
import java.util.List;

/** One row of the list of findings. The verdict and the reason are empty until it is judged. */
record Entry(
    String source, Run.Place at, String rule, String fingerprint, String verdict, String reason) {
  Entry {
    if (!List.of("real", "false", "").contains(verdict)) {
      throw new IllegalArgumentException("a verdict is 'real' or 'false', not '" + verdict + "'");
    }
  }

  static Table tableIn(Path data) {
    return new Table(
        data.resolve("findings.tsv"),
        List.of("source", "file", "line", "rule", "fingerprint", "verdict", "reason"));
  }

  static Entry parse(List<String> row) {
    Run.Place at = new Run.Place(row.get(1), Integer.parseInt(row.get(2)));
    return new Entry(row.get(0), at, row.get(3), row.get(4), row.get(5), row.get(6));
  }

  static Entry unjudged(String source, Run.Finding finding) {
    return new Entry(
        source, finding.places().get(0), finding.rule(), finding.fingerprint(), "", "");
  }

  List<String> cells() {
    return List.of(source, at.file(), "" + at.line(), rule, fingerprint, verdict, reason);
  }

  boolean isJudged() {
    return !verdict.isEmpty() && !reason.isEmpty();
  }

  /** The fingerprint outlasts the lines that move from one update of the JDK to the next. */
  boolean hasCodeOf(Entry other) {
    return at.file().equals(other.at.file()) && fingerprint.equals(other.fingerprint);
  }

  /** The line outlasts a change in how much of it a rule points at. */
  boolean hasLineOf(Entry other) {
    return at.equals(other.at) && rule.equals(other.rule);
  }

  Entry judgedAs(Entry other) {
    return new Entry(source, at, rule, fingerprint, other.verdict, other.reason);
  }

  String describe(Path root) {
    return root.resolve(at.file()) + ":" + at.line() + ": [" + rule + "]";
  }
}
