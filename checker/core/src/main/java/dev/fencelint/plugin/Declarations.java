package dev.fencelint.plugin;

import static java.util.stream.Collectors.joining;

import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.PrimitiveTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeParameterTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** The classes, methods and variables around a tree, as they are written. */
final class Declarations {
  private Declarations() {}

  /** Innermost first, from the tree itself. */
  static List<TreePath> around(TreePath tree) {
    return Stream.iterate(tree, Objects::nonNull, TreePath::getParentPath)
        .filter(path -> isDeclaration(path.getLeaf()))
        .toList();
  }

  /** As in {@code Queue.Node.link}. Locals and anonymous classes add nothing. */
  static String nameAround(TreePath tree) {
    return nameAround(tree, method -> "");
  }

  /** As in {@code Queue.Node.link(Node,int[])}, which tells overloads apart. */
  static String signatureAround(TreePath tree) {
    return nameAround(
        tree,
        method ->
            method.getParameters().stream()
                .map(parameter -> erased(parameter.getType(), method.getTypeParameters()))
                .collect(joining(",", "(", ")")));
  }

  private static String erased(Tree type, List<? extends TypeParameterTree> variables) {
    if (type instanceof ParameterizedTypeTree generic) {
      return erased(generic.getType(), variables);
    } else if (type instanceof AnnotatedTypeTree annotated) {
      return erased(annotated.getUnderlyingType(), variables);
    } else if (type instanceof ArrayTypeTree array) {
      return erased(array.getType(), variables) + "[]";
    } else if (type instanceof MemberSelectTree member) {
      return erased(member.getExpression(), List.of()) + "." + member.getIdentifier();
    } else if (type instanceof IdentifierTree simple) {
      return variables.stream()
          .filter(variable -> variable.getName().equals(simple.getName()))
          .flatMap(variable -> variable.getBounds().stream())
          .findFirst()
          .map(bound -> erased(bound, List.of()))
          .orElse(simple.getName().toString());
    }
    return type instanceof PrimitiveTypeTree ? type.toString() : "?";
  }

  private static String nameAround(TreePath tree, Function<MethodTree, String> parameters) {
    Deque<CharSequence> names = new ArrayDeque<>();
    for (TreePath path : around(tree)) {
      if (path.getLeaf() instanceof ClassTree type && !type.getSimpleName().isEmpty()) {
        names.push(type.getSimpleName());
      } else if (path.getLeaf() instanceof MethodTree method) {
        names.push(method.getName() + parameters.apply(method));
      } else if (path.getLeaf() instanceof VariableTree variable
          && path.getParentPath().getLeaf() instanceof ClassTree) {
        names.push(variable.getName());
      }
    }
    return String.join(".", names);
  }

  /** Goes by the simple name: many libraries have one, and it may not be on the class path. */
  static boolean isGenerated(TreePath tree) {
    return around(tree).stream()
        .flatMap(path -> modifiers(path).getAnnotations().stream())
        .anyMatch(annotation -> isNamed(annotation, "Generated"));
  }

  static boolean isNamed(AnnotationTree annotation, String simpleName) {
    return ("." + annotation.getAnnotationType()).endsWith("." + simpleName);
  }

  static ModifiersTree modifiers(TreePath declaration) {
    if (declaration.getLeaf() instanceof ClassTree type) {
      return type.getModifiers();
    }
    return declaration.getLeaf() instanceof MethodTree method
        ? method.getModifiers()
        : ((VariableTree) declaration.getLeaf()).getModifiers();
  }

  private static boolean isDeclaration(Tree tree) {
    return tree instanceof ClassTree || tree instanceof MethodTree || tree instanceof VariableTree;
  }
}
