package dev.fencelint.model;

import java.util.Arrays;
import java.util.function.IntPredicate;

/** An immutable set of an execution's events, a bit each. */
final class EventSet {
  private final long[] words;

  private EventSet(long[] words) {
    this.words = words;
  }

  static EventSet of(int size, IntPredicate member) {
    long[] words = new long[wordsFor(size)];
    for (int event = 0; event < size; event++) {
      if (member.test(event)) {
        words[event / Long.SIZE] |= only(event);
      }
    }
    return new EventSet(words);
  }

  static int wordsFor(int size) {
    return (size + Long.SIZE - 1) / Long.SIZE;
  }

  /** The event's bit in its word. A litmus test has so few events that one word is a whole set. */
  static long only(int event) {
    return 1L << event;
  }

  static boolean has(long events, int event) {
    return (events & only(event)) != 0;
  }

  boolean contains(int event) {
    return has(words[event / Long.SIZE], event);
  }

  long word(int index) {
    return words[index];
  }

  boolean isEmpty() {
    return Arrays.equals(words, new long[words.length]);
  }

  EventSet or(EventSet other) {
    long[] result = words.clone();
    Arrays.setAll(result, i -> words[i] | other.words[i]);
    return new EventSet(result);
  }

  EventSet and(EventSet other) {
    long[] result = words.clone();
    Arrays.setAll(result, i -> words[i] & other.words[i]);
    return new EventSet(result);
  }

  EventSet complement() {
    long[] result = words.clone();
    Arrays.setAll(result, i -> ~words[i]);
    return new EventSet(result);
  }
}
