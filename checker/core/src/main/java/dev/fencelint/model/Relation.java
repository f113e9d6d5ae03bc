package dev.fencelint.model;

/** An immutable relation on the events of an execution, as a matrix of bits. */
final class Relation {
  /** Says which pairs belong to a relation. */
  interface Pairs {
    void addTo(Relation draft);
  }

  private final int size;

  /** The words in each event's row of successors. */
  private final int width;

  private final long[] bits;

  private Relation(int size, long[] bits) {
    this.size = size;
    this.width = EventSet.wordsFor(size);
    this.bits = bits;
  }

  static Relation of(int size, Pairs pairs) {
    Relation relation = new Relation(size, new long[size * EventSet.wordsFor(size)]);
    pairs.addTo(relation);
    return relation;
  }

  static Relation identity(int size) {
    return of(size, draft -> {}).optional();
  }

  /** Only for {@link Pairs}. */
  void add(int from, int to) {
    bits[from * width + to / Long.SIZE] |= EventSet.only(to);
  }

  boolean has(int from, int to) {
    return EventSet.has(bits[from * width + to / Long.SIZE], to);
  }

  /** The successors of an event of a litmus test. */
  long successors(int event) {
    return bits[event * width];
  }

  Relation or(Relation other) {
    long[] result = bits.clone();
    for (int i = 0; i < result.length; i++) {
      result[i] |= other.bits[i];
    }
    return new Relation(size, result);
  }

  Relation and(Relation other) {
    long[] result = bits.clone();
    for (int i = 0; i < result.length; i++) {
      result[i] &= other.bits[i];
    }
    return new Relation(size, result);
  }

  Relation minus(Relation other) {
    long[] result = bits.clone();
    for (int i = 0; i < result.length; i++) {
      result[i] &= ~other.bits[i];
    }
    return new Relation(size, result);
  }

  /** The pairs that start in {@code events}. */
  Relation from(EventSet events) {
    long[] result = new long[bits.length];
    for (int event = 0; event < size; event++) {
      if (events.contains(event)) {
        addRow(event, result, event);
      }
    }
    return new Relation(size, result);
  }

  /** The pairs that end in {@code events}. */
  Relation to(EventSet events) {
    long[] result = bits.clone();
    for (int word = 0; word < width; word++) {
      for (int i = word; i < result.length; i += width) {
        result[i] &= events.word(word);
      }
    }
    return new Relation(size, result);
  }

  /** Composition: {@code this;next}. */
  Relation then(Relation next) {
    long[] result = new long[bits.length];
    for (int event = 0; event < size; event++) {
      for (int word = 0; word < width; word++) {
        for (long rest = bits[event * width + word]; rest != 0; rest &= rest - 1) {
          next.addRow(word * Long.SIZE + Long.numberOfTrailingZeros(rest), result, event);
        }
      }
    }
    return new Relation(size, result);
  }

  /** Reflexive closure: {@code this?}. */
  Relation optional() {
    Relation result = new Relation(size, bits.clone());
    for (int event = 0; event < size; event++) {
      result.add(event, event);
    }
    return result;
  }

  /** Transitive closure: {@code this+}. */
  Relation repeated() {
    Relation result = new Relation(size, bits.clone());
    for (int via = 0; via < size; via++) {
      if (width == 1 && bits[via] == 0) {
        continue;
      }
      for (int event = 0; event < size; event++) {
        if (result.has(event, via)) {
          result.addRow(via, result.bits, event);
        }
      }
    }
    return result;
  }

  boolean isIrreflexive() {
    for (int event = 0; event < size; event++) {
      if (has(event, event)) {
        return false;
      }
    }
    return true;
  }

  boolean isAcyclic() {
    return repeated().isIrreflexive();
  }

  private void addRow(int row, long[] target, int targetRow) {
    for (int word = 0; word < width; word++) {
      target[targetRow * width + word] |= bits[row * width + word];
    }
  }
}
