package dev.fencelint.lower;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/**
 * The simple names of a declaration's annotations. Those in source are read from the trees as well,
 * since javac 17 forgets an annotation whose class it cannot find.
 */
final class Annotations {
  private final Trees trees;
  private final Set<Element> scanned = new HashSet<>();
  private final Map<Element, ModifiersTree> written = new HashMap<>();

  Annotations(Trees trees) {
    this.trees = trees;
  }

  Set<String> of(Element element) {
    Element outermost = element;
    if (element.getEnclosingElement() instanceof ExecutableElement method
        && element.getKind() == ElementKind.PARAMETER) {
      outermost = method;
    }
    while (outermost.getEnclosingElement() instanceof TypeElement outer) {
      outermost = outer;
    }
    if (outermost instanceof TypeElement && scanned.add(outermost)) {
      TreePath path = trees.getPath(outermost);
      if (path != null) {
        scan(path);
      }
    }
    List<? extends AnnotationMirror> mirrors = element.getAnnotationMirrors();
    ModifiersTree modifiers = written.get(element);
    if (mirrors.isEmpty() && modifiers == null) {
      return Set.of();
    }
    Set<String> names = new HashSet<>();
    for (AnnotationMirror mirror : mirrors) {
      names.add(mirror.getAnnotationType().asElement().getSimpleName().toString());
    }
    if (modifiers != null) {
      for (AnnotationTree annotation : modifiers.getAnnotations()) {
        if (annotation.getAnnotationType() instanceof IdentifierTree simple) {
          names.add(simple.getName().toString());
        } else if (annotation.getAnnotationType() instanceof MemberSelectTree qualified) {
          names.add(qualified.getIdentifier().toString());
        }
      }
    }
    return Set.copyOf(names);
  }

  /** Spares {@link #of} the search through a file for a class that is declared in a method. */
  void meet(TreePath localClass) {
    Element element = trees.getElement(localClass);
    if (element != null && scanned.add(element)) {
      scan(localClass);
    }
  }

  private void scan(TreePath declaration) {
    Tree tree = declaration.getLeaf();
    if (tree instanceof ClassTree type) {
      note(declaration, type.getModifiers());
      for (Tree member : type.getMembers()) {
        scan(new TreePath(declaration, member));
      }
    } else if (tree instanceof MethodTree method) {
      note(declaration, method.getModifiers());
      for (VariableTree parameter : method.getParameters()) {
        scan(new TreePath(declaration, parameter));
      }
    } else if (tree instanceof VariableTree variable) {
      note(declaration, variable.getModifiers());
    }
  }

  private void note(TreePath declaration, ModifiersTree modifiers) {
    if (!modifiers.getAnnotations().isEmpty()) {
      Element element = trees.getElement(declaration);
      if (element != null) {
        written.put(element, modifiers);
      }
    }
  }
}
