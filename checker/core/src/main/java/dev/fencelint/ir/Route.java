package dev.fencelint.ir;

/** How a library method's receiver and arguments name the variable that it accesses. */
public enum Route {
  /** The receiver is the variable. */
  CELL,
  /** The first argument is an index into the receiver. */
  ELEMENT,
  /** The first argument is a byte offset into the receiver, whose plain accesses are mere data. */
  BUFFER,
  UPDATER,
  UNSAFE,
  HANDLE
}
