package dev.fencelint.analysis;

import dev.fencelint.ir.Program;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeInfo;
import dev.fencelint.ir.TypeRef;
import java.util.regex.Pattern;

/** Tells which types have state that final-field semantics do not cover. */
public final class Mutability {
  /**
   * JDK classes whose specification makes them immutable, or that a race cannot show half built.
   */
  private static final Pattern IMMUTABLE =
      Pattern.compile(
          "java\\.(lang\\.(String|Boolean|Byte|Short|Character|Integer|Long|Float|Double|Number|Class|Enum|Record"
              + "|Void|Module|Package|invoke\\.(MethodHandle|MethodType|VarHandle)|constant\\..*)"
              + "|math\\..*|time\\..*|nio\\.(ByteOrder|charset\\.Charset|file\\.Path)|io\\.File"
              + "|util\\.(Optional\\w*|UUID|Locale|Currency|regex\\.Pattern))");

  private final Program program;

  Mutability(Program program) {
    this.program = program;
  }

  /** Whether an object of exactly this class has a non-final field, or is an array. */
  public boolean hasState(TypeRef type) {
    if (type.isArray()) {
      return true;
    }
    for (TypeInfo info : program.lineage(type)) {
      if (info.type().equals(TypeRef.OBJECT) || isImmutable(info)) {
        return false;
      }
      // Compiling with --release hides the JDK's private fields.
      if ((info.type().isPlatform()
              && info.fields().stream().noneMatch(field -> field.is(Trait.PRIVATE)))
          || info.fields().stream()
              .anyMatch(field -> !field.is(Trait.STATIC) && !field.is(Trait.FINAL))) {
        return true;
      }
    }
    return false;
  }

  /** Whether a value of this declared type may have such state. */
  public boolean mayHaveState(TypeRef type) {
    return type.equals(TypeRef.OBJECT)
        || hasState(type)
        || program
            .type(type)
            .filter(
                info -> (info.is(Trait.ABSTRACT) || info.is(Trait.INTERFACE)) && !isImmutable(info))
            .isPresent();
  }

  private static boolean isImmutable(TypeInfo type) {
    return type.is(Trait.ENUM)
        || type.is(Trait.RECORD)
        || IMMUTABLE.matcher(type.type().name()).matches();
  }
}
