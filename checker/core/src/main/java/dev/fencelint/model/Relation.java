package dev.fencelint.model;

import java.util.function.IntToLongFunction;

/** An immutable relation on at most 64 events. A set of events is a {@code long}, a bit each. */
final class Relation {
  private final long[] successors;

  private Relation(long[] successors) {
    this.successors = successors;
  }

  static Relation of(int size, IntToLongFunction successors) {
    long[] rows = new long[size];
    for (int event = 0; event < size; event++) {
      rows[event] = successors.applyAsLong(event);
    }
    return new Relation(rows);
  }

  static Relation identity(int size) {
    return of(size, Relation::only);
  }

  static long only(int event) {
    return 1L << event;
  }

  static boolean has(long events, int event) {
    return (events & only(event)) != 0;
  }

  long successors(int event) {
    return successors[event];
  }

  Relation or(Relation other) {
    long[] rows = successors.clone();
    for (int event = 0; event < rows.length; event++) {
      rows[event] |= other.successors[event];
    }
    return new Relation(rows);
  }

  Relation and(Relation other) {
    long[] rows = successors.clone();
    for (int event = 0; event < rows.length; event++) {
      rows[event] &= other.successors[event];
    }
    return new Relation(rows);
  }

  Relation minus(Relation other) {
    long[] rows = successors.clone();
    for (int event = 0; event < rows.length; event++) {
      rows[event] &= ~other.successors[event];
    }
    return new Relation(rows);
  }

  /** The pairs that start in {@code events}. */
  Relation from(long events) {
    long[] rows = new long[successors.length];
    for (int event = 0; event < rows.length; event++) {
      rows[event] = has(events, event) ? successors[event] : 0;
    }
    return new Relation(rows);
  }

  /** The pairs that end in {@code events}. */
  Relation to(long events) {
    long[] rows = successors.clone();
    for (int event = 0; event < rows.length; event++) {
      rows[event] &= events;
    }
    return new Relation(rows);
  }

  /** Composition: {@code this;next}. */
  Relation then(Relation next) {
    long[] rows = new long[successors.length];
    for (int event = 0; event < rows.length; event++) {
      for (long rest = successors[event]; rest != 0; rest &= rest - 1) {
        rows[event] |= next.successors[Long.numberOfTrailingZeros(rest)];
      }
    }
    return new Relation(rows);
  }

  /** Reflexive closure: {@code this?}. */
  Relation optional() {
    long[] rows = successors.clone();
    for (int event = 0; event < rows.length; event++) {
      rows[event] |= only(event);
    }
    return new Relation(rows);
  }

  /** Transitive closure: {@code this+}. */
  Relation repeated() {
    long[] rows = successors.clone();
    for (int via = 0; via < rows.length; via++) {
      if (rows[via] == 0) {
        continue;
      }
      for (int event = 0; event < rows.length; event++) {
        if (has(rows[event], via)) {
          rows[event] |= rows[via];
        }
      }
    }
    return new Relation(rows);
  }

  boolean isIrreflexive() {
    for (int event = 0; event < successors.length; event++) {
      if (has(successors[event], event)) {
        return false;
      }
    }
    return true;
  }

  boolean isAcyclic() {
    return repeated().isIrreflexive();
  }
}
