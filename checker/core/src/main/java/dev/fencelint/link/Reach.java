package dev.fencelint.link;

import dev.fencelint.ir.Body;
import dev.fencelint.ir.Event;
import dev.fencelint.ir.Event.AtomicCall;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Fence;
import dev.fencelint.ir.Event.Monitor;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Program;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Decides which callees a graph takes in.
 *
 * <p>A graph's own file has the {@link #FULL} reach. A call in another file uses some of it up, and
 * the more, the less the callee has to do with threads.
 */
public final class Reach {
  public static final int FULL = 4;

  /** The reach inside a callee that stays a call. */
  public static final int NONE = -1;

  static final int ACCESSOR_NODES = 8;

  private static final int MOST_NODES_IF_CALLED_ONCE = 1200;

  /** The bound keeps a file's graphs in proportion to its length. */
  private static final int MOST_NODES_WITH_CALLEES = 500;

  /** A callee that is this small with its own callees uses up no reach. */
  private static final int MOST_NODES_FOR_FREE = 100;

  private static final int MOST_NODES_WITH_ORDERING = 250;
  private static final int MOST_NODES_IN_SAME_PACKAGE = 60;
  private static final int MOST_NODES_ELSEWHERE = 25;
  private static final int LOOKAHEAD = 3;

  /** The most that some code has to do with threads. */
  private enum Interest {
    PLAIN(2),
    LOCKS_OR_HANDS_OFF(1),
    ORDERS(1),
    CHOOSES_MODE(0);

    final int cost;

    Interest(int cost) {
      this.cost = cost;
    }

    Interest max(Interest other) {
      return compareTo(other) < 0 ? other : this;
    }
  }

  /** What is known of one body, by how many calls deep it has been looked into. */
  private static final class Known {
    final Interest[] interests = new Interest[LOOKAHEAD + 1];
    final int[] sizesAtHome = new int[LOOKAHEAD + 1];
    final int[][] sizesByReach = new int[FULL + 1][LOOKAHEAD + 1];
  }

  private final Program program;
  private final Callees callees;
  private final Map<MethodRef, Known> known = new HashMap<>();

  Reach(Program program, Callees callees) {
    this.program = program;
    this.callees = callees;
  }

  /** The reach that is left inside a callee in the graph of {@code root}, or {@link #NONE}. */
  public int inside(Body callee, Body root, int reach) {
    return inside(callee, root, shareFile(callee, root), reach, LOOKAHEAD);
  }

  private int inside(Body callee, Body root, boolean isAtHome, int reach, int depth) {
    int size = callee.nodes().size();
    if (callee.method().isLambda()) {
      return size > MOST_NODES_IF_CALLED_ONCE ? NONE : isAtHome ? FULL : reach;
    } else if (isAtHome) {
      boolean fits =
          isCalledOnce(callee.method(), root)
              ? size <= MOST_NODES_IF_CALLED_ONCE
              : size(callee, true, FULL, depth) <= MOST_NODES_WITH_CALLEES;
      return fits ? FULL : NONE;
    } else if (size > MOST_NODES_WITH_ORDERING) {
      return NONE;
    }
    Interest interest = interest(callee, Math.min(LOOKAHEAD, Math.max(0, reach - 1)));
    int most =
        interest.compareTo(Interest.ORDERS) >= 0
            ? MOST_NODES_WITH_ORDERING
            : callee.method().owner().sharesPackageWith(root.method().owner())
                ? MOST_NODES_IN_SAME_PACKAGE
                : MOST_NODES_ELSEWHERE;
    if (reach == FULL && size <= most && size(callee, false, FULL, depth) <= MOST_NODES_FOR_FREE) {
      return FULL;
    }
    // Code that is in the graph must not lose its locks and volatiles to a short wrapper.
    boolean wraps = size <= MOST_NODES_ELSEWHERE && interest(callee, 0) != Interest.PLAIN;
    int cost = wraps ? 0 : size <= ACCESSOR_NODES ? Math.min(1, interest.cost) : interest.cost;
    int left = size <= most ? Math.max(NONE, reach - cost) : NONE;
    while (left > 0 && size(callee, false, left, depth) > MOST_NODES_WITH_CALLEES) {
      left--;
    }
    return left;
  }

  private boolean isCalledOnce(MethodRef callee, Body root) {
    return program
        .unit(root.method().owner())
        .filter(unit -> unit.callsOf(callee) == 1)
        .isPresent();
  }

  private static boolean shareFile(Body one, Body other) {
    return one.declaration().file().equals(other.declaration().file());
  }

  /** The nodes of a body once its callees are inlined up to the given depth. */
  private int size(Body body, boolean isAtHome, int reach, int depth) {
    int[] sizes = isAtHome ? known(body).sizesAtHome : known(body).sizesByReach[reach];
    if (sizes[depth] == 0) {
      int size = body.nodes().size();
      for (Body callee : depth == 0 || reach == 0 ? List.<Body>of() : callees.of(body)) {
        boolean staysAtHome = isAtHome && shareFile(callee, body);
        int left = inside(callee, body, staysAtHome, reach, depth - 1);
        size += left == NONE ? 0 : size(callee, staysAtHome, left, depth - 1);
      }
      sizes[depth] = size;
    }
    return sizes[depth];
  }

  /** That of a body and of what it calls, up to the given depth. */
  private Interest interest(Body body, int depth) {
    Interest[] interests = known(body).interests;
    if (interests[depth] == null) {
      Interest most = Interest.PLAIN;
      if (depth == 0) {
        for (Node node : body.nodes()) {
          most = most.max(interest(node.event()));
        }
      } else {
        most = interest(body, 0);
        for (Body callee : most == Interest.CHOOSES_MODE ? List.<Body>of() : callees.of(body)) {
          most = most.max(interest(callee, depth - 1));
        }
      }
      interests[depth] = most;
    }
    return interests[depth];
  }

  private static Interest interest(Event event) {
    if (event instanceof Fence || (event instanceof AtomicCall call && !call.mode().isVolatile())) {
      return Interest.CHOOSES_MODE;
    } else if (Callees.orders(event)) {
      return Interest.ORDERS;
    }
    return event instanceof Monitor || (event instanceof Call call && call.role().synchronizes())
        ? Interest.LOCKS_OR_HANDS_OFF
        : Interest.PLAIN;
  }

  private Known known(Body body) {
    Known found = known.get(body.method());
    if (found == null) {
      found = new Known();
      known.put(body.method(), found);
    }
    return found;
  }
}
