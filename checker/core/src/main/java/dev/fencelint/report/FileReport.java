package dev.fencelint.report;

import dev.fencelint.ir.Span;
import java.util.List;

/** What checking one file gave: its findings in source order, and what could not be analysed. */
public record FileReport(List<Finding> findings, List<Skipped> skipped) {
  public static final FileReport EMPTY = new FileReport(List.of(), List.of());

  public FileReport {
    findings = List.copyOf(findings);
    skipped = List.copyOf(skipped);
  }

  /** A method that was not analysed, as in {@code Queue.offer}, and why. */
  public record Skipped(Span at, String method, String reason) {}
}
