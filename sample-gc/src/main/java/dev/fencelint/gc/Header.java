package dev.fencelint.gc;

/**
 * Encodes the first word of an object. The object's reference fields come next, then its payload.
 *
 * <pre>
 * object:     | payload words (15 bits) | references (15 bits) | 1 | 0 |
 * forwarded:  | address of the copy (31 bits)                      | 1 |
 * </pre>
 *
 * <p>The upper half is always zero, so a plain load is sound even on a JVM that splits it in two.
 */
final class Header {
  private static final long FORWARDED = 0b01;
  private static final long OBJECT = 0b10;
  private static final int TAG_BITS = 2;
  private static final int COUNT_BITS = 15;
  private static final int MAX_COUNT = (1 << COUNT_BITS) - 1;

  private Header() {}

  static long of(int references, int payloadWords) {
    return ((long) payloadWords << COUNT_BITS | references) << TAG_BITS | OBJECT;
  }

  static long forwardingTo(int copy) {
    return (long) copy << 1 | FORWARDED;
  }

  static boolean isObject(long header) {
    return (header & (OBJECT | FORWARDED)) == OBJECT;
  }

  static boolean isForwarded(long header) {
    return (header & FORWARDED) != 0;
  }

  static int forwardee(long header) {
    return (int) (header >>> 1);
  }

  static int references(long header) {
    return (int) (header >>> TAG_BITS) & MAX_COUNT;
  }

  static int payloadWords(long header) {
    return (int) (header >>> (TAG_BITS + COUNT_BITS));
  }

  static int size(long header) {
    return 1 + references(header) + payloadWords(header);
  }

  static int slot(int object, int field) {
    return object + 1 + field;
  }

  static int payloadAddress(int object, long header, int index) {
    return object + 1 + references(header) + index;
  }
}
