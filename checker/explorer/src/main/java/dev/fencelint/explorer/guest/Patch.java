package dev.fencelint.explorer.guest;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a class stand for one of the JDK, wherever this package mentions it.
 *
 * <p>Its methods and constructors replace those of the same signature, where {@code Object} matches
 * any class, and are added if there is none. Its fields, its native methods and its constructor
 * without parameters only name members of the JDK's class; fields that are missing there are added.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@interface Patch {
  /** The binary name of the JDK's class. */
  String value();

  Scope scope() default Scope.MEMBERS;

  /** How much of the JDK's class is replaced. */
  enum Scope {
    MEMBERS,
    /** Also its static initialiser. */
    INITIALISER,
    /** All of it: a call of any other method is refused as not modelled. */
    CLASS
  }
}
