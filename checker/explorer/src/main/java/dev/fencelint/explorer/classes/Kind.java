package dev.fencelint.explorer.classes;

import java.util.Locale;

/**
 * The type of a value. Every value is held in a {@code long}: an integer as its number, a float or
 * double as its bits, and a reference as an index into the heap.
 */
public enum Kind {
  BOOLEAN('Z', 1, "Boolean"),
  BYTE('B', 1, "Byte"),
  CHAR('C', 2, "Character"),
  SHORT('S', 2, "Short"),
  INT('I', 4, "Integer"),
  LONG('J', 8, "Long"),
  FLOAT('F', 4, "Float"),
  DOUBLE('D', 8, "Double"),
  REFERENCE('L', 4, "Object"),
  VOID('V', 0, "Void");

  public final char descriptor;
  public final int bytes;

  /** How many places it takes on the operand stack. */
  public final int slots;

  /** The internal name of its wrapper class. */
  public final String box;

  Kind(char descriptor, int bytes, String box) {
    this.descriptor = descriptor;
    this.bytes = bytes;
    this.slots = (bytes + 3) / 4;
    this.box = "java/lang/" + box;
  }

  public static Kind of(String descriptor) {
    for (Kind kind : values()) {
      if (kind.descriptor == descriptor.charAt(0)) {
        return kind;
      }
    }
    return REFERENCE;
  }

  /** The value of this kind that has the low bits of {@code bits}. */
  public long narrow(long bits) {
    return switch (this) {
      case BOOLEAN -> (byte) bits == 0 ? 0 : 1;
      case BYTE -> (byte) bits;
      case CHAR -> (char) bits;
      case SHORT -> (short) bits;
      case INT, FLOAT -> (int) bits;
      case LONG, DOUBLE, REFERENCE, VOID -> bits;
    };
  }

  /** Whether Java converts this kind to {@code wider} without a cast. */
  public boolean widensTo(Kind wider) {
    String targets =
        switch (this) {
          case BYTE -> "SIJFD";
          case CHAR, SHORT -> "IJFD";
          case INT -> "JFD";
          case LONG -> "FD";
          case FLOAT -> "D";
          default -> "";
        };
    return this == wider || targets.indexOf(wider.descriptor) >= 0;
  }

  public long widen(long value, Kind wider) {
    if (this != wider && wider == DOUBLE) {
      return Double.doubleToRawLongBits(
          this == FLOAT ? (double) Float.intBitsToFloat((int) value) : (double) value);
    }
    return this != wider && wider == FLOAT ? Float.floatToRawIntBits((float) value) : value;
  }

  public String keyword() {
    return name().toLowerCase(Locale.ROOT);
  }
}
