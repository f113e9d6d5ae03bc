package dev.fencelint.ir;

import java.util.List;
import java.util.Set;

/**
 * The declaration of a class or interface.
 *
 * @param superclass unknown where there is none, or it did not resolve
 * @param supertypes all of its supertypes that resolved, nearest first and starting with itself
 * @param complete whether every supertype resolved
 * @param annotations the simple names of its annotations
 */
public record TypeInfo(
    TypeRef type,
    TypeRef superclass,
    List<TypeRef> supertypes,
    boolean complete,
    Set<Trait> traits,
    Set<String> annotations,
    List<FieldRef> fields,
    List<MethodRef> methods) {
  public boolean is(Trait trait) {
    return traits.contains(trait);
  }
}
