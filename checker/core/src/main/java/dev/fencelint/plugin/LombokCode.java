package dev.fencelint.plugin;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import dev.fencelint.ir.Span;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Tells the code that Lombok wrote, which the user cannot mend, from the rest of a file. */
final class LombokCode {
  /** From the start of each annotation to its end. */
  private final NavigableMap<Long, Long> annotations = new TreeMap<>();

  LombokCode(SourcePositions positions, CompilationUnitTree unit) {
    new TreeScanner<@Nullable Void, @Nullable Void>() {
      @Override
      public @Nullable Void visitAnnotation(AnnotationTree tree, @Nullable Void unused) {
        annotations.merge(
            positions.getStartPosition(unit, tree),
            positions.getEndPosition(unit, tree),
            Math::max);
        return null;
      }
    }.scan(unit, null);
  }

  /**
   * In a compilation, Lombok's trees lie within the annotation that asked for them, however it is
   * configured. In the output of delombok they bear its mark, spelled in full.
   */
  boolean wrote(Span span, TreePath tree) {
    Map.Entry<Long, Long> before = annotations.floorEntry((long) span.start());
    return (before != null && span.end() <= before.getValue())
        || Declarations.around(tree).stream()
            .flatMap(declaration -> Declarations.modifiers(declaration).getAnnotations().stream())
            .anyMatch(mark -> mark.getAnnotationType().toString().equals("lombok.Generated"));
  }
}
