package dev.fencelint.link;

import dev.fencelint.ir.Program;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import java.util.List;

/** The conversions that a VarHandle applies to its arguments and result. */
public final class Conversions {
  private static final List<String> WIDENING =
      List.of("byte", "short", "int", "long", "float", "double");

  private final Program program;

  public Conversions(Program program) {
    this.program = program;
  }

  /** Whether no value of one static type, null aside, can pass as the other. */
  public boolean isImpossible(TypeRef from, TypeRef to) {
    if (from.name().contains("?") || to.name().contains("?") || to.equals(TypeRef.VOID)) {
      return false;
    } else if (from.equals(TypeRef.NULL)) {
      return to.isPrimitive();
    } else if (to.isPrimitive()) {
      return from.unboxed()
          .map(primitive -> !widens(primitive, to))
          .orElseGet(() -> areDisjoint(from, to.boxed()));
    }
    return from.isPrimitive()
        ? program.type(to).isPresent() && !program.isSubtype(from.boxed(), to)
        : areDisjoint(from, to);
  }

  private boolean areDisjoint(TypeRef a, TypeRef b) {
    if (a.isArray() && b.isArray()) {
      return (a.element().isPrimitive() || b.element().isPrimitive())
          ? !a.equals(b)
          : areDisjoint(a.element(), b.element());
    } else if (a.isArray() || b.isArray()) {
      TypeRef other = a.isArray() ? b : a;
      return isKnownClass(other) && !other.equals(TypeRef.OBJECT);
    }
    return isKnownClass(a)
        && isKnownClass(b)
        && !program.isSubtype(a, b)
        && !program.isSubtype(b, a);
  }

  private boolean isKnownClass(TypeRef type) {
    return program
        .type(type)
        .filter(info -> info.complete() && !info.is(Trait.INTERFACE))
        .isPresent();
  }

  private static boolean widens(TypeRef from, TypeRef to) {
    int rank =
        from.name().equals("char") ? WIDENING.indexOf("short") : WIDENING.indexOf(from.name());
    return from.equals(to) || (rank >= 0 && rank < WIDENING.indexOf(to.name()));
  }
}
