package dev.fencelint.rewrite;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;

/**
 * What a simple name means at a place in the file. {@code Trees.getScope} would attribute a copy of
 * the method, which a real compilation may notice.
 */
final class Scopes {
  private final SourceText source;
  private final Elements elements;

  Scopes(SourceText source, Elements elements) {
    this.source = source;
    this.elements = elements;
  }

  /** The classes and methods around a place, innermost first. */
  List<Element> enclosing(TreePath place) {
    List<Element> around = new ArrayList<>();
    for (TreePath path = place; path != null; path = path.getParentPath()) {
      boolean declares =
          path.getLeaf() instanceof ClassTree || path.getLeaf() instanceof MethodTree;
      Element element = declares ? source.element(path) : null;
      if (element != null) {
        around.add(element);
      }
    }
    return around;
  }

  /** Whether a class or type variable goes by its simple name. */
  boolean seesByName(Element type, TreePath place) {
    return typesNamed(type.getSimpleName().toString(), place).equals(Set.of(type));
  }

  /** The types that a name may mean; with several, it is ambiguous. */
  Set<Element> typesNamed(String name, TreePath place) {
    Set<Element> found = declaredAround(name, place);
    if (found.isEmpty() && importsByName(name)) {
      return imported(name, name);
    }
    if (found.isEmpty()) {
      found =
          classIn(Objects.toString(source.unit().getPackageName(), ""), name)
              .collect(Collectors.toSet());
    }
    if (found.isEmpty()) {
      found =
          Stream.concat(imported("*", name).stream(), classIn("java.lang", name))
              .collect(Collectors.toSet());
    }
    return found;
  }

  /** The innermost types of that name that are declared, or inherited, around a place. */
  Set<Element> declaredAround(String name, TreePath place) {
    for (TreePath path = place; path != null; path = path.getParentPath()) {
      Set<Element> found =
          declaredBy(path)
              .filter(it -> it.getSimpleName().contentEquals(name))
              .collect(Collectors.toSet());
      if (!found.isEmpty()) {
        return found;
      }
    }
    return Set.of();
  }

  /** Whether a variable may take the name, where it starts an expression (JLS 6.4.2). */
  boolean isObscured(String name, TreePath place) {
    Predicate<Element> isField =
        member -> member.getKind().isField() && member.getSimpleName().contentEquals(name);
    return enclosingMembers(place).anyMatch(member -> new Locals(source, member).declares(name))
        || enclosing(place).stream().flatMap(this::members).anyMatch(isField)
        || staticImports(name).anyMatch(isField);
  }

  private static Stream<TreePath> enclosingMembers(TreePath place) {
    return Stream.iterate(place, path -> path.getParentPath() != null, TreePath::getParentPath)
        .filter(path -> SourceText.parent(path) instanceof ClassTree)
        .filter(path -> !(path.getLeaf() instanceof ClassTree));
  }

  /** The members that static imports bring in under a name. */
  Stream<Element> staticImports(String name) {
    return Stream.concat(imports(name), imports("*"))
        .filter(ImportTree::isStatic)
        .flatMap(each -> typeNamed(qualifierOf(each)).stream())
        .flatMap(this::members)
        .filter(member -> member.getSimpleName().contentEquals(name));
  }

  Stream<Element> members(Element type) {
    return type instanceof TypeElement it
        ? elements.getAllMembers(it).stream().map(Element.class::cast)
        : Stream.empty();
  }

  /** Whether an import gives the name to one class, which may not have resolved. */
  boolean importsByName(String name) {
    return imports(name).findAny().isPresent();
  }

  private Stream<Element> declaredBy(TreePath path) {
    if (path.getLeaf() instanceof CompilationUnitTree) {
      return Stream.empty();
    }
    List<Element> found = new ArrayList<>();
    boolean declares = path.getLeaf() instanceof ClassTree || path.getLeaf() instanceof MethodTree;
    if (declares && source.element(path) instanceof Parameterizable generic) {
      found.addAll(generic.getTypeParameters());
      members(generic).filter(TypeElement.class::isInstance).forEach(found::add);
    }
    for (StatementTree sibling : Statements.siblings(path)) {
      if (sibling instanceof ClassTree) {
        Optional.ofNullable(source.element(new TreePath(path.getParentPath(), sibling)))
            .ifPresent(found::add);
      }
    }
    return found.stream();
  }

  private Set<Element> imported(String last, String name) {
    return imports(last)
        .flatMap(
            each -> {
              String qualifier = qualifierOf(each);
              return typeNamed(qualifier)
                  .map(owner -> members(owner).filter(TypeElement.class::isInstance))
                  .orElseGet(() -> classIn(qualifier, name));
            })
        .filter(type -> type.getSimpleName().contentEquals(name))
        .collect(Collectors.toSet());
  }

  private Stream<? extends ImportTree> imports(String last) {
    return source.unit().getImports().stream()
        .filter(
            each ->
                each.getQualifiedIdentifier() instanceof MemberSelectTree name
                    && name.getIdentifier().contentEquals(last));
  }

  private static String qualifierOf(ImportTree each) {
    return ((MemberSelectTree) each.getQualifiedIdentifier()).getExpression().toString();
  }

  private Stream<Element> classIn(String packageName, String name) {
    return typeNamed(packageName.isEmpty() ? name : packageName + "." + name).stream();
  }

  private Optional<Element> typeNamed(String name) {
    return Optional.ofNullable(elements.getTypeElement(name));
  }
}
