package dev.fencelint.protocols;

import dev.fencelint.facts.Ordering;
import dev.fencelint.facts.PathSegment;
import dev.fencelint.facts.Site;
import dev.fencelint.flow.Barrier;
import dev.fencelint.flow.SearchPath;

/**
 * A step that relies on a loaded value: it accesses state through it or because of it, or lets
 * other code do so.
 *
 * @param path the path to that step, from the load or from a branch on it
 */
public record Follow(Site load, Kind kind, SearchPath path) {
  /** The ways to follow a value. */
  public enum Kind {
    /** Reads a non-final field or an element of the object. */
    READ,
    /** Writes one. */
    WRITE,
    /** Reads an element whose index is computed from the value, or a field of that element. */
    INDEX,
    /** Accesses other data because a test of the value passed. */
    GUARD,
    /** Calls a method that is out of view on it, or with it. */
    CALL,
    /** Returns it to callers that are out of view. */
    RETURN,
    /** Goes on to code that is out of view, having waited for the value or claimed the variable. */
    PROCEED
  }

  public PathSegment segment() {
    return PathSegment.of(load, path);
  }

  public Site use() {
    return load.at(path.node());
  }

  /** What must stand between the load and the use. */
  public Barrier barrier() {
    return Barrier.acquireFor(path.node().event());
  }

  /**
   * Whether one side has the ordering that the pair needs, which is the strongest sign that it is
   * meant.
   */
  boolean isHalfPairWith(Site store) {
    return Ordering.releases(store) || acquires();
  }

  /** Whether the load's mode, or a fence on this path, shows that it is meant to acquire. */
  public boolean acquires() {
    return load.access().mode().read().acquires()
        || segment().path().stream()
            .anyMatch(Ordering.fences(load.method(), Barrier.ACQUIRE_FOR_READ));
  }
}
