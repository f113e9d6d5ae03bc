package dev.fencelint.report;

import dev.fencelint.ir.Bound;
import dev.fencelint.ir.Span;
import java.util.List;

/**
 * What checking one file gave: its findings in source order, and what could not be analysed.
 *
 * @param searched how many methods had their paths searched
 */
public record FileReport(
    List<Finding> findings, List<Skipped> skipped, List<Cut> cuts, int searched) {
  public static final FileReport EMPTY = new FileReport(List.of(), List.of());

  public FileReport {
    findings = List.copyOf(findings);
    skipped = List.copyOf(skipped);
    cuts = List.copyOf(cuts);
  }

  public FileReport(List<Finding> findings, List<Skipped> skipped) {
    this(findings, skipped, List.of(), 0);
  }

  /** A method whose analysis met a bound, so that a finding there may be missing. */
  public record Cut(Span at, String method, Bound bound) {}

  /** A method that was not analysed, as in {@code Queue.offer}, and why. */
  public record Skipped(Span at, String method, String reason) {}
}
