package dev.fencelint.threads;

import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Span;

/**
 * A method that code in view has another thread run.
 *
 * @param starter the method that starts it
 * @param start the call that does so
 * @param executor what tells its executor from others
 * @param isPeriodic whether the executor runs it again and again
 * @param isAwaited whether the starter goes on to wait, or keeps the means to
 */
public record Root(
    MethodRef entry,
    Kind kind,
    MethodRef starter,
    Span start,
    Object executor,
    boolean isPeriodic,
    boolean isAwaited) {
  /** What runs it. */
  public enum Kind {
    THREAD,
    /** A shutdown hook. */
    AT_EXIT,
    /** An executor with several threads. */
    POOL,
    /** An executor with one thread, which is not the starter's. */
    SERIAL,
    /** An executor that is not in view, and may be an event loop or run its tasks at once. */
    GIVEN
  }

  /** Whether two tasks take turns on one thread. */
  boolean takesTurnsWith(Root other) {
    return kind == Kind.SERIAL && executor.equals(other.executor);
  }
}
