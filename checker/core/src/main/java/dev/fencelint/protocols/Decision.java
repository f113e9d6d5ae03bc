package dev.fencelint.protocols;

import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import java.util.Optional;

/**
 * What a thread decides by a load, in a handshake.
 *
 * @param way the way out of the branch on which it acts; empty if it acts on the value itself
 * @param action the call that wakes or waits, if that is what it decides
 */
public record Decision(Kind kind, Optional<Node> way, Optional<Node> action) {
  /** The things that can depend on such a load. */
  public enum Kind {
    WAKE,
    WAIT,
    /** A side takes up work again, or queues it, unless it sees that the other side will. */
    RESUME,
    CLEAN_UP,
    EXCLUSION,
    /**
     * Both sides make the same call if they see each other, so that the second to come makes it.
     */
    TASK,
    /** One side announces a value that it has read, and checks that it is still current. */
    PROTECTION
  }

  /** Whether both start the same work, so that it is enough if one of them does. */
  boolean startsSameAs(Decision other) {
    return action.isPresent()
        && other.action.isPresent()
        && action.get().event() instanceof Call mine
        && other.action.get().event() instanceof Call theirs
        && mine.role().wakes()
        && mine.role() != Role.UNPARK
        && mine.method().equals(theirs.method());
  }
}
