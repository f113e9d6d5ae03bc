package dev.fencelint.tests.hosts;

import static java.util.Comparator.comparing;

import java.util.List;

/**
 * What a host said.
 *
 * @param findings sorted, so that hosts can be compared
 * @param errors every error that is not a finding
 * @param skipped the notes on methods that were not analysed
 * @param succeeded whether the compilation passed, or the command exited with 0
 */
public record Outcome(
    List<Reported> findings, List<String> errors, List<String> skipped, boolean succeeded) {
  public static final Outcome CLEAN = new Outcome(List.of(), List.of(), List.of(), true);

  public Outcome {
    findings =
        findings.stream()
            .sorted(
                comparing(Reported::file)
                    .thenComparingInt(Reported::line)
                    .thenComparing(Reported::toString))
            .toList();
  }
}
