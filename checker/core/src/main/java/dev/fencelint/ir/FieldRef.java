package dev.fencelint.ir;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A field, identified by its declaring class and name.
 *
 * @param annotations the simple names of its annotations
 */
public record FieldRef(
    TypeRef owner, String name, TypeRef type, Set<Trait> traits, Set<String> annotations) {
  /** An array's length, which reads like a final field. */
  public static final FieldRef LENGTH = implicit(TypeRef.UNKNOWN, "length", TypeRef.INT);

  /** A final field that no source declares, such as the link to an enclosing instance. */
  public static FieldRef implicit(TypeRef owner, String name, TypeRef type) {
    return new FieldRef(owner, name, type, Set.of(Trait.FINAL), Set.of());
  }

  /** The link from an inner object or a lambda to its enclosing instance of a class. */
  public static FieldRef outer(TypeRef type) {
    return implicit(type, "this", type);
  }

  public boolean isOuter() {
    return name.equals("this");
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FieldRef field && name.equals(field.name) && owner.equals(field.owner);
  }

  @Override
  public int hashCode() {
    return owner.hashCode() * 31 + name.hashCode();
  }
}
