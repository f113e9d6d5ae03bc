package dev.fencelint.syntax;

import java.util.HashSet;
import java.util.Set;
import javax.lang.model.element.Name;

/** A field, a method, an initializer or a class's header, with the names that are written in it. */
final class Member {
  /** That of its class, for anything but a field or a method. */
  final Name name;

  final Name owner;
  Set<Name> names = new HashSet<>();

  /** The classes whose objects it may give to a user who never names them. */
  Set<Name> supplied = new HashSet<>();

  /** The names that it assigns or steps. Its own is one if it holds a class with mutable fields. */
  Set<Name> assigned = new HashSet<>();

  /** Whether it has a sign that puts in question even the fields that it only reads. */
  boolean exposesAll;

  boolean isHeader;
  boolean isPrivate;
  boolean isMutableField;

  int calls;

  /** Whether it is a field, or a method of one statement with at most one call. */
  boolean isAccessor;

  boolean maySpin;

  /** What its keywords say, and in the end all that it uses. */
  Sign sign = Sign.NONE;

  Member(Name name, Name owner) {
    this.name = name;
    this.owner = owner;
  }

  /** Makes its sets small, once they are complete. */
  void compact() {
    names = Set.copyOf(names);
    supplied = Set.copyOf(supplied);
    assigned = Set.copyOf(assigned);
  }
}
