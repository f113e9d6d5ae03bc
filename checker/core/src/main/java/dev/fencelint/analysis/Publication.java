package dev.fencelint.analysis;

import java.util.Optional;

/**
 * A store that lets other threads reach what its thread wrote before.
 *
 * @param data the earlier write: an access, a call that builds the object, or the method's entry
 *     where the caller built it
 * @param trail a path from the data to the store
 */
public record Publication(Kind kind, Site data, Site store, Trail trail) {
  /** What is published. */
  public enum Kind {
    /** An object that the method has written to since it made it. */
    FRESH_OBJECT,
    /** An object that a caller or a callee out of view made. */
    FOREIGN_OBJECT,
    /** An object that the method got from an acquiring read. */
    ACQUIRED_OBJECT,
    /** A number from which the index of the data is computed. */
    ADDRESS,
    /** A value whose readers go on to read the data. */
    FLAG
  }

  /** How a reader misses the data; the reader is empty where none is in view. */
  public Scenario scenario(Optional<Leg> reader) {
    return kind == Kind.ACQUIRED_OBJECT
        ? Scenario.relay(leg(), reader)
        : Scenario.handover(Optional.of(leg()), reader);
  }

  public Leg leg() {
    return Leg.of(data, trail);
  }
}
