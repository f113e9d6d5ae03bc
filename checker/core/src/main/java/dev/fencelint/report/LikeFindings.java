package dev.fencelint.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Groups the findings of one rule and one file that have the same cause. */
public final class LikeFindings {
  /** Baselines of format 1 depend on this number. */
  private static final int FEWEST_GROUPED = 3;

  private LikeFindings() {}

  /** Each finding is in one group, most of them alone. The order of first members is kept. */
  public static List<List<Finding>> group(List<Finding> findings) {
    Map<Object, List<Finding>> alike = by(findings, LikeFindings::likeness);
    return List.copyOf(
        by(
                findings,
                finding ->
                    alike.getOrDefault(likeness(finding), List.of()).size() < FEWEST_GROUPED
                        ? finding
                        : likeness(finding))
            .values());
  }

  private static Map<Object, List<Finding>> by(
      List<Finding> findings, Function<Finding, Object> key) {
    return findings.stream().collect(groupingBy(key, LinkedHashMap::new, toList()));
  }

  private static Object likeness(Finding finding) {
    return finding.cause().isEmpty()
        ? finding
        : List.of(finding.rule(), finding.at().file(), finding.cause().get());
  }
}
