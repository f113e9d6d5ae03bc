package dev.fencelint.gc;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * The words that hold all roots and objects. An address is an index, and a slot is the address of a
 * word that holds a reference.
 *
 * <p>The methods that name an access mode are for words on which the collector's protocols race.
 * The rest are plain, and rely on their caller for ordering.
 */
final class Memory {
  /** The null reference. No root or object has this address. */
  static final int NULL = 0;

  private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);

  private final long[] words;

  Memory(int size) {
    words = new long[size];
  }

  long read(int address) {
    return words[address];
  }

  void write(int address, long value) {
    words[address] = value;
  }

  /** Makes an object whose references are null and whose payload is zero. */
  void format(int object, long header) {
    words[object] = header;
    Arrays.fill(words, object + 1, object + Header.size(header), 0);
  }

  /** Takes the header from the caller, since a rival may have forwarded the original by now. */
  void copyObject(int original, int copy, long header) {
    words[copy] = header;
    for (int offset = 1; offset < Header.size(header); offset++) {
      words[copy + offset] = words[original + offset];
    }
  }

  long getPlain(int address) {
    return (long) WORD.get(words, address);
  }

  long getOpaque(int address) {
    return (long) WORD.getOpaque(words, address);
  }

  long getAcquire(int address) {
    return (long) WORD.getAcquire(words, address);
  }

  void setRelease(int address, long value) {
    WORD.setRelease(words, address, value);
  }

  long compareAndExchangeRelease(int address, long expected, long value) {
    return (long) WORD.compareAndExchangeRelease(words, address, expected, value);
  }

  boolean weakCompareAndSetPlain(int address, long expected, long value) {
    return WORD.weakCompareAndSetPlain(words, address, expected, value);
  }
}
