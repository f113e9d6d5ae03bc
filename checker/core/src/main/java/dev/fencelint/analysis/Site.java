package dev.fencelint.analysis;

import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.AtomicCall;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Route;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Target;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Parameter;
import dev.fencelint.ir.Value.Result;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node together with the method whose graph it is in. */
public record Site(MethodFacts method, Node node) {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Site that && node.equals(that.node) && method.equals(that.method);
  }

  @Override
  public int hashCode() {
    return 31 * method.hashCode() + node.hashCode();
  }

  public Access access() {
    return node.access();
  }

  /** The variable of an access; for a call, the contents of its receiver. */
  public Variable variable() {
    return method.variable(node);
  }

  public Graph graph() {
    return method.graph();
  }

  public Paths paths() {
    return method.paths();
  }

  /** Another node of the same graph. */
  public Site at(Node other) {
    return new Site(method, other);
  }

  /** The accesses of the graph to the same variable, this one among them. */
  public List<Node> siblings() {
    return method.accessesTo(variable());
  }

  /** Whether another node of the graph accesses the same variable. */
  public boolean sameVariable(Node other) {
    return other.event() instanceof Access && method.variable(other).equals(variable());
  }

  /** Whether another node of the graph accesses the same variable, holder and index. */
  public boolean samePlace(Node other) {
    return other.event() instanceof Access && method.variables().samePlace(node, other);
  }

  /** Whether running another node makes this access's holder or index mean something else. */
  public boolean isMovedBy(Node other) {
    Target target = access().target();
    return Graph.redefines(other, target.holder()) || Graph.redefines(other, target.index());
  }

  /** Whether the holder is an object that no other thread can reach yet. */
  public boolean isPrivate() {
    return method.isPrivate(node);
  }

  /** The ways on which a CAS has failed, and so has written nothing. */
  public List<Node> failures() {
    return node.event() instanceof Access access && access.isCas()
        ? graph().outcomes(node, false)
        : List.of();
  }

  public boolean isLocked() {
    return !method.locks().heldAt(node).isEmpty();
  }

  public boolean sharesLockWith(Site other) {
    return Locks.overlap(method.locks().heldAt(node), other.method.locks().heldAt(other.node));
  }

  /** Whether the way the access is written says that threads share its variable. */
  public boolean isAtomic() {
    Access access = access();
    AtomicCall via = access.via();
    if (!access.isPlain()) {
      return true;
    }
    // Plain access to an element or a segment, or through Unsafe, is also how bytes are decoded or
    // fields set.
    return via != null
        && via.route() != Route.UNSAFE
        && !Handles.mayViewSegment(access, via)
        && (via.route() == Route.ELEMENT || !(access.target() instanceof ElementOf));
  }

  /** The place at which the user would see this node. */
  public Span visibleSpan() {
    return node.spanIn(visibleFrame());
  }

  /** The frame in which the user would see this access: the first that is more than an accessor. */
  public Frame visibleFrame() {
    Frame frame = node.frame();
    for (Frame caller = frame.caller();
        caller != null && (!frame.hasSource() || method.isAccessor(frame, node));
        caller = frame.caller()) {
      frame = caller;
    }
    return frame;
  }

  /** Whether the whole method is an accessor, whose meaning lies with its callers. */
  public boolean isBareAccessor() {
    return method.isAccessor(graph().entry().frame(), node);
  }

  /**
   * Whether a raw offset from the caller picks the variable, as in the code behind an access mode.
   */
  boolean isAtCallersOffset() {
    AtomicCall via = access().via();
    return via != null
        && via.route() == Route.UNSAFE
        && access().target() instanceof ElementOf element
        && Stream.of(element.index(), element.holder()).allMatch(Site::comesFromCaller);
  }

  private static boolean comesFromCaller(Value value) {
    return value.mentions(
        leaf -> {
          if (leaf instanceof Result result && result.node().event() instanceof Call check) {
            return check.operands().stream()
                .anyMatch(operand -> operand instanceof Parameter && comesFromCaller(operand));
          }
          return leaf instanceof FinalField held
              ? comesFromCaller(held.holder())
              : leaf instanceof Parameter && !leaf.equals(Value.THIS);
        });
  }

  boolean isSelfLink() {
    return access().stored().equals(access().target().holder());
  }
}
