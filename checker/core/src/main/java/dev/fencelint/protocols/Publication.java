package dev.fencelint.protocols;

import dev.fencelint.facts.PathSegment;
import dev.fencelint.facts.Site;
import dev.fencelint.flow.SearchPath;
import java.util.Optional;

/**
 * A store that lets other threads reach what its thread wrote before.
 *
 * @param data the earlier step: an access, a call that builds the object, or the method's entry
 *     where the caller built it
 * @param path a path from the data to the store
 */
public record Publication(Kind kind, Site data, Site store, SearchPath path) {
  /** What is published. */
  public enum Kind {
    /** An object that the method has written to since it made it. */
    FRESH_OBJECT,
    /** An object from the thread's own keeping, which the method has written to. */
    REUSED_OBJECT,
    /** An object that a caller or a callee out of view made. */
    FOREIGN_OBJECT,
    /** An object that the method got from an acquiring read. */
    ACQUIRED_OBJECT,
    /** A number from which the index of the data is computed. */
    ADDRESS,
    /** A value whose readers go on to access the data. */
    FLAG,
    /**
     * A value that other threads wait for, or claim, before they go on to code that is out of view.
     */
    SECTION
  }

  /** How a reader misses the data; the reader is empty where none is in view. */
  public Scenario scenario(Optional<PathSegment> reader) {
    return kind == Kind.ACQUIRED_OBJECT
        ? Scenario.relay(segment(), reader)
        : Scenario.handover(Optional.of(segment()), reader);
  }

  public PathSegment segment() {
    return PathSegment.of(data, path);
  }
}
