package dev.fencelint.link;

import dev.fencelint.flow.Barrier;
import dev.fencelint.ir.Body;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Monitor;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value.Unknown;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a call does for ordering, where its body is not part of the caller's graph. */
public final class Summaries {
  private final Program program;
  private final Callees callees;

  /** By barrier: whether each method that has been looked at can return without one. */
  private final Map<Barrier, Map<MethodRef, Boolean>> passable = new EnumMap<>(Barrier.class);

  private final Map<MethodRef, Boolean> hiding = new HashMap<>();

  public Summaries(Program program, Callees callees) {
    this.program = program;
    this.callees = callees;
  }

  /** Whether every path through the callee has a fence that provides the barrier. */
  public boolean fences(Call call, MethodRef root, Barrier barrier) {
    Body body = callees.resolve(call, root).orElse(null);
    if (body == null) {
      return false;
    }
    Map<MethodRef, Boolean> known = passable.computeIfAbsent(barrier, any -> new HashMap<>());
    // A recursion is taken to be closed until one of its methods is shown to be open.
    Set<MethodRef> tried = new HashSet<>();
    int before;
    do {
      before = known.size();
      tried.clear();
    } while (!canPass(body, barrier, known, tried) && known.size() > before);
    return !known.computeIfAbsent(body.method(), method -> false);
  }

  /**
   * Whether a call runs code of a class file that has not been recovered, and that may order
   * accesses.
   */
  public boolean hidesOrdering(Call call) {
    MethodRef method = call.method();
    return call.role() == Role.NONE
        && sketch(method).isPresent()
        && hiding.computeIfAbsent(method, this::reachesOrdering);
  }

  /**
   * Whether a call is of a missing class, and has the form of a fence: it takes and gives no
   * object.
   */
  public boolean mayBeMissingFence(Call call) {
    return call.role() == Role.NONE
        && !call.method().isInitializer()
        && call.receiver() instanceof Unknown
        && call.method().result().equals(TypeRef.UNKNOWN)
        && call.arguments().isEmpty();
  }

  private boolean canPass(
      Body body, Barrier barrier, Map<MethodRef, Boolean> known, Set<MethodRef> tried) {
    Boolean answer = known.get(body.method());
    if (answer != null || !tried.add(body.method())) {
      return Boolean.TRUE.equals(answer);
    }
    BitSet seen = new BitSet();
    Deque<Node> pending = new ArrayDeque<>(List.of(body.nodes().get(0)));
    while (!pending.isEmpty()) {
      Node node = pending.remove();
      if (node.event() instanceof Return) {
        known.put(body.method(), true);
        return true;
      }
      boolean closed =
          barrier.isFence(node.event())
              || (node.event() instanceof Call call
                  && callees
                      .resolve(call, body.method())
                      .filter(callee -> !canPass(callee, barrier, known, tried))
                      .isPresent());
      for (Node next : closed ? List.<Node>of() : node.successors()) {
        if (!seen.get(next.id())) {
          seen.set(next.id());
          pending.add(next);
        }
      }
    }
    return false;
  }

  private Optional<Body> sketch(MethodRef method) {
    return method.owner().isPlatform()
        ? Optional.empty()
        : program.unit(method.owner()).flatMap(unit -> unit.sketch(method));
  }

  private boolean reachesOrdering(MethodRef first) {
    Set<MethodRef> seen = new HashSet<>(List.of(first));
    Deque<MethodRef> pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      MethodRef method = pending.remove();
      Optional<Body> code =
          method.owner().isPlatform()
              ? Optional.empty()
              : sketch(method).or(() -> program.body(method));
      for (Node node : code.map(Body::nodes).orElse(List.of())) {
        if (Callees.orders(node.event())
            || node.event() instanceof Monitor
            || !(node.role().isOrdinary() || node.role().isPure() || node.role() == Role.COPY)) {
          return true;
        } else if (node.event() instanceof Call call && seen.add(call.method())) {
          pending.add(call.method());
        }
      }
    }
    return false;
  }
}
