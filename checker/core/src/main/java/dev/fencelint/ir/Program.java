package dev.fencelint.ir;

import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The classes of a compilation, looked up by binary name. Answers never depend on compile order.
 */
public interface Program {
  Optional<TypeInfo> type(TypeRef type);

  /**
   * As {@link TypeInfo#supertypes}, which is far cheaper to find than the rest of a class. Empty
   * for an unknown one.
   */
  List<TypeRef> supertypes(TypeRef type);

  /** The code of the file that declares a class. */
  Optional<Unit> unit(TypeRef type);

  /** The text of a file that one of the spans lies in; empty if it cannot be read. */
  CharSequence source(URI file);

  /** The role of a library method, when it is called on an object of the given class. */
  Role role(MethodRef method, TypeRef receiver);

  /**
   * The source files that may use a class or one of its members, going by the names in them.
   *
   * @param exported whether other packages can use it
   */
  List<Unit> filesMentioning(TypeRef owner, String name, boolean exported);

  /** The size of {@link #filesMentioning}, which takes no lowering. */
  int countMentioning(TypeRef owner, String name, boolean exported);

  default Optional<Body> body(MethodRef method) {
    return unit(method.owner()).flatMap(unit -> unit.body(method));
  }

  /** A class and its superclasses, as far as they resolve. */
  default List<TypeInfo> lineage(TypeRef type) {
    List<TypeInfo> lineage = new ArrayList<>();
    Optional<TypeInfo> next = type(type);
    Set<TypeRef> seen = new HashSet<>();
    while (next.isPresent() && seen.add(next.get().type())) {
      lineage.add(next.get());
      next = type(next.get().superclass());
    }
    return lineage;
  }

  /** The field of that name which a class declares or inherits. */
  default Optional<FieldRef> field(TypeRef type, String name) {
    return type(type).stream()
        .flatMap(info -> info.supertypes().stream())
        .flatMap(supertype -> type(supertype).stream())
        .flatMap(info -> info.fields().stream())
        .filter(field -> field.name().equals(name))
        .findFirst();
  }

  default boolean isSubtype(TypeRef type, TypeRef supertype) {
    return type.equals(supertype) || supertypes(type).contains(supertype);
  }
}
