package dev.fencelint.plugin;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.fencelint.report.RuleInfo;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;

/** What {@code @SuppressWarnings} silences. */
final class Suppressions {
  private static final String EVERY_RULE = "fencelint";

  private final Trees trees;

  Suppressions(Trees trees) {
    this.trees = trees;
  }

  /** Whether a declaration around the tree suppresses the rule. */
  boolean cover(TreePath tree, RuleInfo rule) {
    return Stream.iterate(tree, path -> path != null, TreePath::getParentPath)
        .filter(path -> isDeclaration(path.getLeaf()))
        .flatMap(path -> Stream.ofNullable(trees.getElement(path)))
        .flatMap(Suppressions::suppressedNames)
        .anyMatch(name -> name.equals(EVERY_RULE) || name.equals(rule.name()));
  }

  private static boolean isDeclaration(Tree tree) {
    return tree instanceof ClassTree || tree instanceof MethodTree || tree instanceof VariableTree;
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
