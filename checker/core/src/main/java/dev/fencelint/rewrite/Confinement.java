package dev.fencelint.rewrite;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssertTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.fencelint.ir.AccessMode;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Whether every write to a variable is one that the engine sees in this file. */
final class Confinement {
  private final SourceText source;
  private final Callables callables;

  Confinement(Workbench bench) {
    source = bench.source();
    callables = bench.callables();
  }

  /** For the field itself. */
  boolean holdsField(TreePath declaration) {
    Element field = source.element(declaration);
    return field != null
        && field.getModifiers().contains(Modifier.PRIVATE)
        && !mayGetSetter()
        && !hasOpenHandle(field)
        && !writesInAssertion(field);
  }

  /** For the array or atomic in the field, which must be new and must go nowhere else. */
  boolean holdsContents(TreePath declaration) {
    Element field = source.element(declaration);
    Tree initializer = ((VariableTree) declaration.getLeaf()).getInitializer();
    return field != null
        && holdsField(declaration)
        && field.getModifiers().contains(Modifier.FINAL)
        && (initializer == null || Effects.isNew(initializer))
        && uses(field).stream().allMatch(this::keepsInside);
  }

  private boolean keepsInside(TreePath use) {
    TreePath outer = use.getParentPath();
    Tree parent = outer.getLeaf();
    if (parent instanceof AssignmentTree assignment) {
      return Effects.isNew(assignment.getExpression());
    } else if (parent instanceof MethodInvocationTree call) {
      return call.getArguments().indexOf(use.getLeaf()) == 0 && LoadTree.isOnHandle(source, outer);
    }
    return parent instanceof ArrayAccessTree || parent instanceof MemberSelectTree;
  }

  private boolean mayGetSetter() {
    return source.text().contains("lombok.");
  }

  /** A handle, updater or offset is made from the field's name, and others may be given it. */
  private boolean hasOpenHandle(Element field) {
    String name = field.getSimpleName().toString();
    return source.trees().stream()
            .anyMatch(
                it -> it.getLeaf() instanceof LiteralTree text && name.equals(text.getValue()))
        && source.trees().stream()
            .filter(path -> path.getLeaf() instanceof VariableTree)
            .map(source::element)
            .anyMatch(it -> it instanceof VariableElement other && mayBeOpenHandle(other));
  }

  private static boolean mayBeOpenHandle(VariableElement field) {
    return field.getKind().isField()
        && field.getConstantValue() == null
        && !field.getModifiers().contains(Modifier.PRIVATE)
        && (Callables.nameOf(field.asType()).matches("java\\..*(Handle|Updater|\\.Field)")
            || (field.getModifiers().contains(Modifier.STATIC)
                && field.asType().toString().equals("long")));
  }

  /** The graphs have no assertions. */
  private boolean writesInAssertion(Element field) {
    return source.trees().stream()
        .filter(path -> path.getLeaf() instanceof AssertTree)
        .flatMap(path -> SourceText.descendants(path).stream())
        .anyMatch(
            path ->
                Locals.isAssigned(path)
                    || callables
                        .accessMode(source.element(path))
                        .filter(mode -> mode.kind() != AccessMode.Kind.LOAD)
                        .isPresent()
                    || isPrivateWriter(source.element(path), field));
  }

  /** A private method that only assertions call is in no graph either. */
  private boolean isPrivateWriter(@Nullable Element method, Element field) {
    return callables.onlyBody(method).stream()
        .flatMap(path -> SourceText.descendants(path).stream())
        .anyMatch(path -> field.equals(source.element(path)) && Locals.isAssigned(path));
  }

  private List<TreePath> uses(Element field) {
    return source.trees().stream()
        .filter(path -> SourceText.isName(path.getLeaf()) && field.equals(source.element(path)))
        .toList();
  }
}
