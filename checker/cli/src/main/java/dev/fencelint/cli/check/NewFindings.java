package dev.fencelint.cli.check;

import dev.fencelint.report.FileReport;
import dev.fencelint.report.Finding;
import java.util.ArrayList;
import java.util.List;

/** Compares the reports on two versions of a file whose lines have the same numbers. */
public final class NewFindings {
  private record Key(String rule, int line) {
    Key(Finding finding) {
      this(finding.rule().name(), finding.at().line());
    }
  }

  private NewFindings() {}

  /** The findings of the second that the first lacks. Other words do not make a finding new. */
  public static List<Finding> between(FileReport before, FileReport after) {
    List<Key> old = new ArrayList<>(before.findings().stream().map(Key::new).toList());
    return after.findings().stream().filter(finding -> !old.remove(new Key(finding))).toList();
  }
}
