package dev.fencelint.ir;

/** What a declaration says about a class, field or method. */
public enum Trait {
  /** Callable from other packages: public or protected. */
  EXPORTED,
  PROTECTED,
  PRIVATE,
  STATIC,
  FINAL,
  VOLATILE,
  ABSTRACT,
  SYNCHRONIZED,
  INTERFACE,
  ENUM,
  RECORD,
  /** Of a field that stands for a local which a closure uses. */
  CAPTURED
}
