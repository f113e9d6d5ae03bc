package dev.fencelint.analysis;

/**
 * A use of a loaded value that reads state through it, or lets other code do so.
 *
 * @param trail the path from the load to the use
 */
public record Follow(Site load, Kind kind, Trail trail) {
  /** The ways to follow a value. */
  public enum Kind {
    /** Reads a non-final field or an element of the object. */
    READ,
    /** Reads an element whose index is computed from the value. */
    INDEX,
    /** Reads other data because a test of the value passed. */
    GUARD,
    /** Calls a method that is out of view on it, or with it. */
    CALL,
    /** Returns it to callers that are out of view. */
    RETURN
  }

  public Leg leg() {
    return Leg.of(load, trail);
  }

  public Site use() {
    return load.at(trail.node());
  }
}
