package dev.fencelint.plugin;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import dev.fencelint.ir.Span;
import dev.fencelint.report.Review.UnusedSuppression;
import dev.fencelint.report.RuleInfo;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** What {@code @SuppressWarnings} silences in one file. */
final class Suppressions {
  private static final String EVERY_RULE = "fencelint";

  /** Known by the modifiers, which the declarations of {@code int a, b} share. */
  private record Suppression(ModifiersTree modifiers, Object name) {
    Suppression(TreePath declaration, Object name) {
      this(Declarations.modifiers(declaration), name);
    }
  }

  private final Trees trees;
  private final CompilationUnitTree unit;
  private final Set<Suppression> used = new HashSet<>();

  Suppressions(Trees trees, CompilationUnitTree unit) {
    this.trees = trees;
    this.unit = unit;
  }

  /** Whether a declaration around the tree suppresses the rule. All that do now count as used. */
  boolean silence(TreePath tree, RuleInfo rule) {
    List<Suppression> covering =
        Declarations.around(tree).stream()
            .flatMap(this::declaredOn)
            .filter(each -> each.name().equals(EVERY_RULE) || each.name().equals(rule.name()))
            .toList();
    used.addAll(covering);
    return !covering.isEmpty();
  }

  /**
   * The suppressions, of every rule or of one of those given, that have silenced nothing. It reads
   * only literals, since a constant's value would cost the attribution of the class.
   */
  List<UnusedSuppression> unused(Set<String> rules) {
    List<UnusedSuppression> unused = new ArrayList<>();
    new TreePathScanner<@Nullable Void, Boolean>() {
      @Override
      public @Nullable Void visitAnnotation(AnnotationTree annotation, Boolean inSuppression) {
        return super.visitAnnotation(
            annotation, Declarations.isNamed(annotation, "SuppressWarnings"));
      }

      @Override
      public @Nullable Void visitLiteral(LiteralTree literal, Boolean inSuppression) {
        if (inSuppression
            && literal.getValue() instanceof String name
            && (name.equals(EVERY_RULE) || rules.contains(name))
            && Declarations.around(getCurrentPath()).stream()
                .limit(1)
                .anyMatch(owner -> !used.contains(new Suppression(owner, name)))) {
          unused.add(new UnusedSuppression(spanOf(literal), name));
        }
        return null;
      }
    }.scan(unit, false);
    return unused.stream().distinct().toList();
  }

  private Span spanOf(Tree tree) {
    SourcePositions positions = trees.getSourcePositions();
    int start = (int) Math.max(0, positions.getStartPosition(unit, tree));
    int end = (int) positions.getEndPosition(unit, tree);
    int line = (int) unit.getLineMap().getLineNumber(start);
    return new Span(unit.getSourceFile().toUri(), start, end, line);
  }

  private Stream<Suppression> declaredOn(TreePath declaration) {
    return Stream.ofNullable(trees.getElement(declaration))
        .flatMap(Suppressions::suppressedNames)
        .map(name -> new Suppression(declaration, name));
  }

  // Mirrors, since getAnnotation throws on a value that names a missing constant.
  private static Stream<Object> suppressedNames(Element declaration) {
    return declaration.getAnnotationMirrors().stream()
        .filter(
            mirror -> mirror.getAnnotationType().toString().equals("java.lang.SuppressWarnings"))
        .flatMap(mirror -> mirror.getElementValues().values().stream())
        .flatMap(Suppressions::constants);
  }

  private static Stream<Object> constants(AnnotationValue value) {
    return value.getValue() instanceof List<?> values
        ? values.stream().flatMap(each -> constants((AnnotationValue) each))
        : Stream.of(value.getValue());
  }
}
