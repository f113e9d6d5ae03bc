package dev.fencelint.lower;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.TreePath;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.lower.Jumps.Cleanup;
import java.util.Set;

/** Puts a method under the lock that Lombok would add, where Lombok has not run. */
final class LombokLocks {
  private static final String SYNCHRONIZED = "lombok.Synchronized";
  private static final Set<String> LOCKED =
      Set.of("lombok.Locked", "lombok.Locked.Read", "lombok.Locked.Write");
  private static final TypeRef LOCK = new TypeRef("java.util.concurrent.locks.Lock");

  private LombokLocks() {}

  /** The code of a body, with the lock around it if its declaration asks for one. */
  static Runnable around(Runnable code, TreePath declaration, MethodLowering m) {
    if (!(declaration.getLeaf() instanceof MethodTree method)) {
      return code;
    }
    for (AnnotationTree annotation : method.getModifiers().getAnnotations()) {
      String written = annotation.getAnnotationType().toString();
      boolean monitor = names(written, SYNCHRONIZED, declaration);
      if (monitor || LOCKED.stream().anyMatch(name -> names(written, name, declaration))) {
        Span span = m.source.span(annotation);
        // Lombok gives the body that it makes the position of its annotation.
        boolean expanded = m.source.span(method.getBody()).start() < span.end();
        return expanded ? code : () -> hold(load(annotation, span, m), monitor, span, code, m);
      }
    }
    return code;
  }

  /** Goes by the imports, since Lombok is seldom on the class path. */
  private static boolean names(String written, String qualified, TreePath use) {
    if (!qualified.endsWith("." + written)) {
      return qualified.equals(written);
    }
    String scope = qualified.substring(0, qualified.length() - written.length());
    Set<String> imports = Set.of(scope + "*", scope + written.split("\\.", 2)[0]);
    return use.getCompilationUnit().getImports().stream()
        .map(ImportTree::getQualifiedIdentifier)
        .anyMatch(imported -> imports.contains(imported.toString()));
  }

  private static Value load(AnnotationTree annotation, Span span, MethodLowering m) {
    MethodRef method = m.flow.method();
    String name = fieldName(annotation, method.is(Trait.STATIC) ? "$LOCK" : "$lock");
    FieldRef field =
        m.source.symbols().info(method.owner()).stream()
            .flatMap(type -> type.fields().stream())
            .filter(declared -> declared.name().equals(name))
            .findFirst()
            .orElse(FieldRef.implicit(method.owner(), name, TypeRef.OBJECT));
    Value holder = method.is(Trait.STATIC) || field.is(Trait.STATIC) ? Value.NULL : Value.THIS;
    return m.flow.load(new FieldOf(holder, field), field.type(), span);
  }

  private static String fieldName(AnnotationTree annotation, String otherwise) {
    for (ExpressionTree argument : annotation.getArguments()) {
      ExpressionTree value =
          argument instanceof AssignmentTree pair ? pair.getExpression() : argument;
      if (value instanceof LiteralTree literal
          && literal.getValue() instanceof String name
          && !name.isEmpty()) {
        return name;
      }
    }
    return otherwise;
  }

  private static void hold(
      Value lock, boolean monitor, Span span, Runnable code, MethodLowering m) {
    if (monitor) {
      m.statements.holding(lock, span, code);
    } else {
      m.calls.implicit(lock, LOCK, "lock", span);
      m.jumps.within(new Cleanup(() -> m.calls.implicit(lock, LOCK, "unlock", span)), code);
    }
  }
}
