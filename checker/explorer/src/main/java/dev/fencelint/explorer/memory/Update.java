package dev.fencelint.explorer.memory;

import dev.fencelint.explorer.classes.Kind;

/** What an atomic update does to the value that it reads. */
public enum Update {
  CAS,
  WEAK_CAS,
  SET,
  ADD,
  OR,
  AND,
  XOR;

  public boolean compares() {
    return this == CAS || this == WEAK_CAS;
  }

  public long apply(Kind kind, long old, long operand) {
    return kind.narrow(
        switch (this) {
          case CAS, WEAK_CAS, SET -> operand;
          case ADD -> sum(kind, old, operand);
          case OR -> old | operand;
          case AND -> old & operand;
          case XOR -> old ^ operand;
        });
  }

  private static long sum(Kind kind, long first, long second) {
    return switch (kind) {
      case FLOAT ->
          Float.floatToRawIntBits(
              Float.intBitsToFloat((int) first) + Float.intBitsToFloat((int) second));
      case DOUBLE ->
          Double.doubleToRawLongBits(
              Double.longBitsToDouble(first) + Double.longBitsToDouble(second));
      default -> first + second;
    };
  }
}
