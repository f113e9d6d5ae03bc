package dev.fencelint.plugin;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import dev.fencelint.ir.Span;
import dev.fencelint.lower.SpanLocator;
import dev.fencelint.report.Finding;
import dev.fencelint.report.Identity;
import dev.fencelint.report.Identity.Fingerprint;
import dev.fencelint.report.RuleInfo;
import dev.fencelint.report.Signature;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Gives the findings of one file their identities. They must come in source order. */
final class Identities {
  private final SourcePositions positions;
  private final CompilationUnitTree unit;
  private final Map<Signature, Integer> accessCounts = new HashMap<>();
  private final Map<Signature, Integer> placeCounts = new HashMap<>();

  Identities(SourcePositions positions, CompilationUnitTree unit) {
    this.positions = positions;
    this.unit = unit;
  }

  Identity next(Finding finding) {
    List<Fingerprint> accesses = new ArrayList<>();
    for (Span access : finding.accesses()) {
      accesses.add(
          count(signature(access, finding.rule(), Declarations::signatureAround), accessCounts));
    }
    Signature place = signature(finding.at(), finding.rule(), Declarations::nameAround);
    return new Identity(accesses, count(place, placeCounts));
  }

  private static Fingerprint count(Signature signature, Map<Signature, Integer> counts) {
    return new Fingerprint(signature, counts.merge(signature, 1, Integer::sum));
  }

  private Signature signature(Span span, RuleInfo rule, Function<TreePath, String> declaration) {
    return Signature.of(
        declaration.apply(SpanLocator.locate(positions, unit, span)), rule, source(span));
  }

  private String source(Span span) {
    try {
      CharSequence text = unit.getSourceFile().getCharContent(true);
      // Trees that Lombok adds have made-up positions.
      int end = Math.max(0, Math.min(text.length(), span.end()));
      return text.subSequence(Math.max(0, Math.min(end, span.start())), end).toString();
    } catch (IOException e) {
      // The finding then matches no baseline entry and is shown, which beats crashing javac.
      return "";
    }
  }
}
