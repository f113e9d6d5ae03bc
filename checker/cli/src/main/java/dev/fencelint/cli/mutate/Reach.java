package dev.fencelint.cli.mutate;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Span;
import java.net.URI;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Which files' findings a line can change: those that inline it, or take it as evidence. */
final class Reach {
  /** For each file, the files that see lines of it, and which. */
  private final Map<URI, Map<SourceFile, BitSet>> seen = new HashMap<>();

  void add(SourceFile file, FileAnalysis analysis) {
    Set<MethodFacts> methods = new HashSet<>(analysis.file().methods());
    analysis.file().methods().stream()
        .flatMap(MethodFacts::sites)
        .map(Site::variable)
        .distinct()
        .flatMap(variable -> analysis.index().sites(variable).stream())
        .forEach(site -> methods.add(site.method()));
    for (MethodFacts method : methods) {
      for (Node node : method.graph().nodes()) {
        mark(file, node.span());
        mark(file, node.frame().call());
      }
    }
  }

  /** The weakened file comes first, since most weakenings are caught there. */
  Set<SourceFile> of(Weakening weakening) {
    Set<SourceFile> files = new LinkedHashSet<>();
    files.add(weakening.file());
    seen.getOrDefault(weakening.file().toUri(), Map.of())
        .forEach(
            (file, lines) -> {
              if (lines.get(weakening.accessLine()) || lines.get(weakening.at().line())) {
                files.add(file);
              }
            });
    return files;
  }

  private void mark(SourceFile viewer, Span span) {
    seen.computeIfAbsent(span.file(), any -> new LinkedHashMap<>())
        .computeIfAbsent(viewer, any -> new BitSet())
        .set(span.line());
  }
}
