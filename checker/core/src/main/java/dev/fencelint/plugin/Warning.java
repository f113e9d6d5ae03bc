package dev.fencelint.plugin;

import com.sun.source.tree.Tree;
import dev.fencelint.ir.Span;
import dev.fencelint.report.Finding;
import dev.fencelint.report.FindingText;
import dev.fencelint.report.Severity;
import java.util.Optional;

/**
 * A finding, ready for a compiler to print.
 *
 * @param severity the one that Fencelint's options chose, if they did
 */
public record Warning(Finding finding, Tree tree, Optional<Severity> severity) {
  /** The lines that follow the first. javac indents them, and puts the source above them. */
  public String details() {
    return String.join("\n", FindingText.details(finding, Span::fileName));
  }
}
