package dev.fencelint.link;

import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Order;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeInfo;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import java.util.List;
import java.util.Set;

/** What users declare about their protocol. Annotations match by simple name. */
public enum Contract {
  PUBLISHED("Published"),
  SINGLE_WRITER("SingleWriter"),
  UNACQUIRED("Unacquired"),
  ACQUIRES("Acquires"),
  RELEASES("Releases");

  private final String annotation;

  Contract(String annotation) {
    this.annotation = annotation;
  }

  public String annotation() {
    return annotation;
  }

  public static boolean isAmong(Set<String> annotations) {
    if (!annotations.isEmpty()) {
      for (Contract contract : values()) {
        if (annotations.contains(contract.annotation)) {
          return true;
        }
      }
    }
    return false;
  }

  public boolean isOn(FieldRef field) {
    return field.annotations().contains(annotation);
  }

  public boolean isOn(MethodRef method) {
    return method.annotations().contains(annotation);
  }

  /** Whether it is declared on a method, or on one that the method overrides. */
  public boolean binds(MethodRef method, Program program) {
    if (method.is(Trait.STATIC) || method.is(Trait.PRIVATE) || method.isConstructor()) {
      return isOn(method);
    }
    for (TypeRef type : program.supertypes(method.owner())) {
      TypeInfo info = type.isPlatform() ? null : program.type(type).orElse(null);
      for (MethodRef other : info == null ? List.<MethodRef>of() : info.methods()) {
        if (other.hasSignatureOf(method) && isOn(other)) {
          return true;
        }
      }
    }
    return isOn(method);
  }

  /** Parameters count from 1, as in {@link Value.Parameter}. */
  public boolean isOn(MethodRef method, int parameter) {
    List<Set<String>> all = method.parameterAnnotations();
    return parameter > 0 && parameter <= all.size() && all.get(parameter - 1).contains(annotation);
  }

  /** A method that takes and gives nothing can order only the accesses of its callers. */
  public static boolean isFenceLike(MethodRef method) {
    return method.parameters().isEmpty() && method.result().equals(TypeRef.VOID);
  }

  /** The load that stands for an unacquired result or parameter, whose real load is out of view. */
  static Access unacquiredLoad(MethodRef method, String name, TypeRef type) {
    FieldRef source =
        new FieldRef(
            method.owner(), name, type, Set.of(Trait.PRIVATE), Set.of(UNACQUIRED.annotation));
    return new Access(
        AccessMode.load(Order.OPAQUE),
        new FieldOf(Value.UNKNOWN, source),
        type,
        Value.UNKNOWN,
        Value.UNKNOWN,
        null);
  }
}
