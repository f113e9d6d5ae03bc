package dev.fencelint.rewrite;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.util.TreePath;
import dev.fencelint.ir.AccessMode;
import dev.fencelint.lower.JavacProgram;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** What is known of the code that a call runs. */
final class Callables {
  private static final Set<String> BOXES =
      Set.of(
          "java.lang.Boolean",
          "java.lang.Byte",
          "java.lang.Character",
          "java.lang.Double",
          "java.lang.Float",
          "java.lang.Integer",
          "java.lang.Long",
          "java.lang.Short");

  /** These take any object, and call none of its methods. */
  private static final Set<String> LOOK_ONLY =
      Set.of(
          "java.lang.Enum.name",
          "java.lang.Enum.ordinal",
          "java.lang.Object.<init>",
          "java.lang.Object.getClass",
          "java.lang.String.equals",
          "java.lang.System.identityHashCode",
          "java.lang.Thread.currentThread",
          "java.lang.Thread.onSpinWait",
          "java.util.Objects.checkIndex",
          "java.util.Objects.isNull",
          "java.util.Objects.nonNull");

  private final SourceText source;
  private final JavacProgram program;

  Callables(SourceText source, JavacProgram program) {
    this.source = source;
    this.program = program;
  }

  /** The mode of a library method that makes exactly one access. */
  Optional<AccessMode> accessMode(@Nullable Element method) {
    return method instanceof ExecutableElement
            && method.getEnclosingElement() instanceof TypeElement owner
        ? program.accessMode(owner, method.getSimpleName().toString())
        : Optional.empty();
  }

  /** The declaration of a method, if it is in this file and no subclass can replace it. */
  Optional<TreePath> onlyBody(@Nullable Element method) {
    return method == null || method.getKind() != ElementKind.METHOD || isOverridable(method)
        ? Optional.empty()
        : source
            .declarationOf(method)
            .filter(path -> path.getLeaf() instanceof MethodTree it && it.getBody() != null);
  }

  /** The expression of such a method, if returning it is all that the method does. */
  Optional<TreePath> onlyResult(@Nullable Element method) {
    TreePath declaration = onlyBody(method).orElse(null);
    if (declaration == null) {
      return Optional.empty();
    }
    MethodTree tree = (MethodTree) declaration.getLeaf();
    List<? extends StatementTree> statements = tree.getBody().getStatements();
    if (statements.size() != 1 || !(statements.get(0) instanceof ReturnTree only)) {
      return Optional.empty();
    }
    ExpressionTree result = only.getExpression();
    TreePath statement = new TreePath(new TreePath(declaration, tree.getBody()), only);
    return Optional.ofNullable(result).map(it -> new TreePath(statement, it));
  }

  /** Whether it is the accessor that javac makes for a component of a record in this file. */
  boolean isComponent(ExecutableElement method) {
    return method.getEnclosingElement() instanceof TypeElement owner
        && owner.getRecordComponents().stream().anyMatch(it -> method.equals(it.getAccessor()))
        && source.declarationOf(owner).isPresent()
        && source.declarationOf(method).isEmpty();
  }

  static boolean isOverridable(Element method) {
    return Stream.of(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .noneMatch(method.getModifiers()::contains)
        && !(method.getEnclosingElement() instanceof TypeElement owner
            && owner.getModifiers().contains(Modifier.FINAL));
  }

  /** Whether it is a method of the JDK that changes no variable and calls nothing back. */
  static boolean isPure(ExecutableElement method) {
    String owner = ownerOf(method);
    String name = method.getSimpleName().toString();
    boolean computes =
        BOXES.contains(owner)
            || owner.equals("java.lang.String")
            || (owner.matches("java\\.lang\\.(Strict)?Math") && !name.equals("random"));
    return LOOK_ONLY.contains(owner + "." + name)
        || ((owner + "." + name).equals("java.util.Objects.requireNonNull")
            && method.getParameters().stream().skip(1).allMatch(it -> isValue(it.asType())))
        || (computes && method.getParameters().stream().allMatch(it -> isValue(it.asType())));
  }

  static boolean isFence(ExecutableElement method) {
    return (isUnsafe(method) || ownerOf(method).equals(TreeRewriter.VAR_HANDLE))
        && method.getSimpleName().toString().endsWith("Fence");
  }

  static boolean isUnsafe(Element method) {
    return ownerOf(method).matches("(sun|jdk\\.internal)\\.misc\\.Unsafe");
  }

  /** Whether an access is to the inside of its receiver, one of the JDK's atomics. */
  static boolean isOnCell(Element access) {
    String owner = ownerOf(access);
    return owner.startsWith("java.util.concurrent.atomic.") && !owner.endsWith("Updater");
  }

  static boolean isJdk(TypeElement type) {
    return type.getQualifiedName().toString().matches("(java|jdk|sun)\\..*");
  }

  /** Whether it is a primitive, a box or a string. */
  static boolean isValue(TypeMirror type) {
    return type.getKind().isPrimitive() || isBox(type) || nameOf(type).equals("java.lang.String");
  }

  static boolean isBox(TypeMirror type) {
    return BOXES.contains(nameOf(type));
  }

  static String ownerOf(Element member) {
    return member.getEnclosingElement() instanceof TypeElement owner
        ? owner.getQualifiedName().toString()
        : "";
  }

  /** The qualified name of a class type, and otherwise nothing. */
  static String nameOf(@Nullable TypeMirror type) {
    return type instanceof DeclaredType declared && declared.asElement() instanceof TypeElement it
        ? it.getQualifiedName().toString()
        : "";
  }
}
