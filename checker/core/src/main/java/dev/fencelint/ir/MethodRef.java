package dev.fencelint.ir;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A method, identified by its declaring class, name and erased parameter types.
 *
 * @param annotations the simple names of its annotations
 */
public record MethodRef(
    TypeRef owner,
    String name,
    List<TypeRef> parameters,
    TypeRef result,
    Set<Trait> traits,
    Set<String> annotations,
    List<Set<String>> parameterAnnotations) {
  public static final String CONSTRUCTOR = "<init>";
  public static final String CLASS_INITIALIZER = "<clinit>";

  /** What stands between the name of a lambda's host and its number. */
  public static final String LAMBDA = "$lambda";

  /** The instance initializers of a class, which its constructors call. */
  public static final String FIELD_INITIALIZER = "<fields>";

  /** A method that no source declares, or that did not resolve. */
  public static MethodRef implicit(TypeRef owner, String name, Trait... traits) {
    return new MethodRef(
        owner, name, List.of(), TypeRef.UNKNOWN, Set.of(traits), Set.of(), List.of());
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  public boolean isLambda() {
    return name.contains(LAMBDA);
  }

  public boolean isConstructor() {
    return name.equals(CONSTRUCTOR);
  }

  /** Whether it is a constructor, or the instance initializers that one calls. */
  public boolean isInitializer() {
    return isConstructor() || name.equals(FIELD_INITIALIZER);
  }

  public boolean hasSignatureOf(MethodRef other) {
    return name.equals(other.name) && parameters.equals(other.parameters);
  }

  /** Its name in messages, as in {@code Queue.offer}. */
  public String title() {
    return owner.simpleName() + "." + name;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof MethodRef method
            && hasSignatureOf(method)
            && owner.equals(method.owner));
  }

  @Override
  public int hashCode() {
    return (owner.hashCode() * 31 + name.hashCode()) * 31 + parameters.size();
  }
}
