package dev.fencelint.ir;

/** The operators of symbolic values. The other comparisons are built from these two. */
public enum Operator {
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  REMAINDER,
  AND,
  OR,
  XOR,
  SHIFT_LEFT,
  SHIFT_RIGHT,
  EQUAL,
  LESS,
  INSTANCE_OF,
  /** Two coordinates of one element. */
  PAIR,
  /** Some function of any number of operands. */
  MIX;

  public boolean isTest() {
    return this == EQUAL || this == LESS || this == INSTANCE_OF;
  }
}
