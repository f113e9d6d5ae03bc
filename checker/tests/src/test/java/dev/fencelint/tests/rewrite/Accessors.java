package dev.fencelint.tests.rewrite;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.util.TreePath;
import dev.fencelint.lower.AccessModes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;

/** Moves single accesses into private methods, whose parameters are the locals that they use. */
final class Accessors {
  private final AccessModes table = new AccessModes();

  void extract(Draft draft, TreePath path) {
    if (path.getLeaf() instanceof MethodTree method
        && method.getReturnType() != null
        && method.getTypeParameters().isEmpty()) {
      List<TreePath> inside = draft.paths(path);
      if (inside.stream().noneMatch(each -> each.getLeaf() instanceof ClassTree)) {
        inside.stream()
            .filter(each -> isLoneAccess(draft, each) && draft.picks())
            .forEach(access -> extract(draft, withCast(access), method));
      }
    }
  }

  private void extract(Draft draft, TreePath path, MethodTree caller) {
    Tree tree = path.getLeaf();
    Map<String, Optional<String>> locals = new LinkedHashMap<>();
    for (TreePath each : draft.paths(path)) {
      if (each.getLeaf() instanceof IdentifierTree
          && draft.element(each) instanceof VariableElement variable
          && !variable.getKind().isField()) {
        locals.put(variable.getSimpleName().toString(), draft.type(each));
      }
    }
    boolean isStatement = path.getParentPath().getLeaf() instanceof ExpressionStatementTree;
    Optional<String> result = isStatement ? Optional.of("void") : draft.type(path);
    if (result.isEmpty() || locals.containsValue(Optional.<String>empty())) {
      return;
    }
    String name = draft.freshName();
    String accessor =
        " private %s %s %s(%s) { %s @; }"
            .formatted(
                caller.getModifiers().getFlags().contains(Modifier.STATIC) ? "static" : "",
                result.get(),
                name,
                locals.entrySet().stream()
                    .map(local -> local.getValue().orElseThrow() + " " + local.getKey())
                    .collect(Collectors.joining(", ")),
                result.get().equals("void") ? "" : "return");
    draft.append(caller, Text.template(draft.line(tree), accessor, draft.take(tree)));
    draft.replace(tree, " " + name + "(" + String.join(", ", locals.keySet()) + ")");
  }

  /** An access on one line, with no other access and no effect inside it. */
  private boolean isLoneAccess(Draft draft, TreePath path) {
    return isAccess(draft, path)
        && draft.line(withCast(path).getLeaf()) == draft.lastLine(path.getLeaf())
        && draft.paths(path).stream()
            .filter(inner -> inner.getLeaf() != path.getLeaf())
            .noneMatch(inner -> isAccess(draft, inner) || hasEffect(inner.getLeaf()));
  }

  private boolean isAccess(Draft draft, TreePath path) {
    if (path.getLeaf() instanceof MethodInvocationTree) {
      Element method = draft.element(path);
      return table
          .operation(method.getEnclosingElement().toString(), method.getSimpleName().toString())
          .isPresent();
    } else if (path.getLeaf() instanceof AssignmentTree assignment) {
      return path.getParentPath().getLeaf() instanceof ExpressionStatementTree
          && isMutableField(draft, new TreePath(path, assignment.getVariable()));
    }
    return isMutableField(draft, path) && !isAssigned(path);
  }

  private static boolean isMutableField(Draft draft, TreePath path) {
    return (path.getLeaf() instanceof IdentifierTree || path.getLeaf() instanceof MemberSelectTree)
        && draft.element(path) instanceof VariableElement field
        && field.getKind() == ElementKind.FIELD
        && !field.getModifiers().contains(Modifier.FINAL);
  }

  private static boolean isAssigned(TreePath path) {
    Tree parent = path.getParentPath().getLeaf();
    return (parent instanceof AssignmentTree set && set.getVariable() == path.getLeaf())
        || (parent instanceof CompoundAssignmentTree add && add.getVariable() == path.getLeaf())
        || parent.getKind().name().endsWith("CREMENT");
  }

  private static boolean hasEffect(Tree tree) {
    return tree.getKind()
        .name()
        .matches(".*(ASSIGNMENT|CREMENT|INVOCATION|ARRAY_ACCESS|LAMBDA.*|REFERENCE)|NEW_.*");
  }

  /** A cast gives the type of a call on a VarHandle, so the two stay together. */
  private static TreePath withCast(TreePath path) {
    return path.getParentPath().getLeaf() instanceof TypeCastTree ? path.getParentPath() : path;
  }
}
