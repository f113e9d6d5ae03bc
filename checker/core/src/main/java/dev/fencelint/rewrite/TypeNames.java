package dev.fencelint.rewrite;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.fencelint.report.Fix.Edit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** How a type is written at a place in the file, and the import that may take. */
final class TypeNames {
  private final SourceText source;
  private final Elements elements;
  private final Types types;
  private final String packageName;
  private final Scopes scopes;

  TypeNames(SourceText source, Elements elements, Types types, Scopes scopes) {
    this.scopes = scopes;
    this.source = source;
    this.elements = elements;
    this.types = types;
    packageName = Objects.toString(source.unit().getPackageName(), "");
  }

  /** Empty if the type did not resolve, or cannot be written there. */
  Optional<String> of(TypeMirror type, TreePath place) {
    return switch (type.getKind()) {
      case ARRAY -> of(((ArrayType) type).getComponentType(), place).map(name -> name + "[]");
      case DECLARED -> declared((DeclaredType) type, place);
      case TYPEVAR -> variable((TypeVariable) type, place);
      case WILDCARD -> wildcard((WildcardType) type, place);
      default ->
          Optional.of(type)
              .filter(any -> type.getKind().isPrimitive())
              .map(any -> types.getPrimitiveType(type.getKind()).toString());
    };
  }

  /** How a class is written before one of its static members. */
  Optional<String> asQualifier(TypeElement type, TreePath place) {
    return of(type, place)
        .filter(name -> isAccessible(type) && !scopes.isObscured(name.split("\\.", 2)[0], place));
  }

  /** The import that would let a top-level class go by its simple name, if it needs and can. */
  Optional<Edit> importOf(TypeElement type, TreePath place) {
    String simple = type.getSimpleName().toString();
    boolean helps =
        !scopes.seesByName(type, place)
            && !scopes.importsByName(simple)
            && scopes.declaredAround(simple, place).isEmpty()
            && !scopes.isObscured(simple, place)
            && source.trees().stream().noneMatch(path -> names(path, simple));
    return helps ? Optional.of(importing(type.getQualifiedName().toString())) : Optional.empty();
  }

  /** Whether the text of a tree would name the same types at another place. */
  boolean meansTheSameAt(TreePath tree, TreePath place) {
    return SourceText.descendants(tree).stream()
        .filter(path -> path.getLeaf() instanceof IdentifierTree)
        .allMatch(
            path -> {
              String name = path.getLeaf().toString();
              return scopes.declaredAround(name, path).equals(scopes.declaredAround(name, place))
                  && !isLocalClass(source.element(path));
            });
  }

  private static boolean isLocalClass(@Nullable Element element) {
    return element instanceof TypeElement type && type.getNestingKind() == NestingKind.LOCAL;
  }

  boolean isInOwnPackage(TypeElement type) {
    return elements.getPackageOf(type).getQualifiedName().contentEquals(packageName);
  }

  private Edit importing(String name) {
    CompilationUnitTree unit = source.unit();
    String line = "import " + name + ";";
    String end = source.lineEnd(0);
    List<? extends ImportTree> written =
        unit.getImports().stream().filter(source::isWritten).toList();
    List<? extends ImportTree> plain = written.stream().filter(each -> !each.isStatic()).toList();
    // Many projects keep the JDK's imports in a group of their own, after the others.
    String root = name.substring(0, name.indexOf('.') + 1);
    List<? extends ImportTree> kin =
        plain.stream()
            .filter(each -> each.getQualifiedIdentifier().toString().startsWith(root))
            .toList();
    List<? extends ImportTree> group = kin.isEmpty() ? plain : kin;
    Tree last = null;
    for (ImportTree each : group) {
      last = each.getQualifiedIdentifier().toString().compareTo(name) < 0 ? each : last;
    }
    if (last != null) {
      return after(last, end + line);
    } else if (!group.isEmpty()) {
      return source.insert(source.start(group.get(0)), line + end);
    }
    last = written.isEmpty() ? unit.getPackage() : written.get(written.size() - 1);
    return last == null ? source.insert(0, line + end + end) : after(last, end + end + line);
  }

  private Edit after(Tree declaration, String lines) {
    int end = source.end(declaration);
    String rest = source.lineAfter(end);
    return source.insert(Statements.endsLine(rest) ? end + rest.length() : end, lines);
  }

  private Optional<String> declared(DeclaredType type, TreePath place) {
    TypeElement element = (TypeElement) type.asElement();
    if (!isAccessible(element)) {
      return Optional.empty();
    }
    List<String> arguments = new ArrayList<>();
    for (TypeMirror argument : type.getTypeArguments()) {
      TypeMirror formal = element.getTypeParameters().get(arguments.size()).asType();
      Optional<String> name = of(uncaptured(argument, formal), place);
      if (name.isEmpty()) {
        return name;
      }
      arguments.add(name.get());
    }
    String suffix = arguments.isEmpty() ? "" : "<" + String.join(", ", arguments) + ">";
    if (type.getEnclosingType() instanceof DeclaredType outer
        && !outer.getTypeArguments().isEmpty()
        && scopes.enclosing(place).stream().noneMatch(it -> types.isSameType(it.asType(), outer))) {
      return declared(outer, place).map(name -> name + "." + element.getSimpleName() + suffix);
    }
    return of(element, place).map(name -> name + suffix);
  }

  private TypeMirror uncaptured(TypeMirror argument, TypeMirror formal) {
    if (!(argument instanceof TypeVariable capture) || !isCapture(capture)) {
      return argument;
    } else if (capture.getLowerBound().getKind() != TypeKind.NULL) {
      return types.getWildcardType(null, capture.getLowerBound());
    }
    TypeMirror bound = capture.getUpperBound();
    if (types.isSameType(types.erasure(bound), types.erasure(formal))) {
      return types.getWildcardType(null, null);
    }
    return bound.getKind() == TypeKind.DECLARED ? types.getWildcardType(bound, null) : argument;
  }

  private static boolean isCapture(TypeVariable type) {
    return type.asElement().getSimpleName().toString().startsWith("<");
  }

  private Optional<String> of(TypeElement type, TreePath place) {
    String simple = type.getSimpleName().toString();
    if (scopes.seesByName(type, place) && !scopes.isObscured(simple, place)) {
      return Optional.of(simple);
    } else if (type.getEnclosingElement() instanceof TypeElement outer) {
      return of(outer, place).map(name -> name + "." + simple);
    }
    String name = type.getQualifiedName().toString();
    return Optional.of(name)
        .filter(any -> !name.equals(simple))
        .filter(any -> scopes.typesNamed(name.substring(0, name.indexOf('.')), place).isEmpty());
  }

  private Optional<String> variable(TypeVariable type, TreePath place) {
    return Optional.of(type.asElement())
        .filter(it -> !isCapture(type) && scopes.seesByName(it, place))
        .map(it -> it.getSimpleName().toString());
  }

  private Optional<String> wildcard(WildcardType type, TreePath place) {
    if (type.getExtendsBound() != null) {
      return of(type.getExtendsBound(), place).map(bound -> "? extends " + bound);
    }
    return type.getSuperBound() == null
        ? Optional.of("?")
        : of(type.getSuperBound(), place).map(bound -> "? super " + bound);
  }

  private boolean isAccessible(TypeElement type) {
    if (type.asType().getKind() != TypeKind.DECLARED
        || type.getNestingKind() == NestingKind.LOCAL
        || type.getNestingKind() == NestingKind.ANONYMOUS
        || type.getQualifiedName().isEmpty()) {
      return false;
    }
    boolean visible =
        type.getModifiers().contains(Modifier.PRIVATE)
            ? source.declarationOf(type).isPresent()
            : type.getModifiers().contains(Modifier.PUBLIC) || isInOwnPackage(type);
    return visible
        && (!(type.getEnclosingElement() instanceof TypeElement outer) || isAccessible(outer));
  }

  private static boolean names(TreePath path, String simple) {
    Tree tree = path.getLeaf();
    return tree instanceof ClassTree declared
        ? declared.getSimpleName().contentEquals(simple)
        : tree instanceof IdentifierTree used && used.getName().contentEquals(simple);
  }
}
