package dev.fencelint.syntax;

import java.util.HashSet;
import java.util.Set;
import javax.lang.model.element.Name;

/** A field, a method, an initializer or a class's header, with the names that are written in it. */
final class Member {
  /** That of its class, for anything but a field or a method. */
  final Name name;

  final Name owner;
  final Set<Name> names = new HashSet<>();

  /** The classes whose objects it may give to a user who never names them. */
  final Set<Name> supplied = new HashSet<>();

  boolean isPrivate;
  boolean isMutableField;

  /** Whether it is a field, or a method of one statement. */
  boolean isAccessor;

  boolean maySpin;

  /** What its keywords say, and in the end all that it uses. */
  Sign sign = Sign.NONE;

  Member(Name name, Name owner) {
    this.name = name;
    this.owner = owner;
  }
}
