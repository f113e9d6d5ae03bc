package dev.fencelint.facts;

import dev.fencelint.flow.Graph;
import dev.fencelint.flow.PathSearch;
import dev.fencelint.flow.Provenance;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.AtomicCall;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Route;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Target;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Parameter;
import dev.fencelint.ir.Value.Phi;
import dev.fencelint.ir.Value.Result;
import java.util.Collections;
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

  public PathSearch paths() {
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
    return other.event() instanceof Access && graph().places().same(node, other);
  }

  /** Whether running another node makes this access's holder or index mean something else. */
  public boolean isMovedBy(Node other) {
    Target target = access().target();
    return Provenance.redefines(other, target.holder())
        || Provenance.redefines(other, target.index());
  }

  /**
   * Whether the holder is an object that no other thread can reach yet. Who loads atomically from
   * an object that unseen code has been given expects that code to have shared it.
   */
  public boolean isPrivate() {
    return method.isPrivate(node)
        && (!access().isLoad() || access().isPlain() || isSurelyPrivate());
  }

  /** As {@link #isPrivate}, if all code that is out of view shares what it is given. */
  public boolean isSurelyPrivate() {
    return method.isSurelyPrivate(node);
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

  /** Whether only locks that other readers may hold too are held. */
  public boolean isReadLocked() {
    return isLocked() && method.locks().heldAt(node).stream().allMatch(Lock::shared);
  }

  public boolean sharesLockWith(Site other) {
    List<Lock> mine = method.locks().heldAt(node);
    return !mine.isEmpty()
        && other.method.locks().heldAt(other.node).stream()
            .anyMatch(theirs -> mine.stream().anyMatch(theirs::mayExclude));
  }

  /** The object from which fields and elements lead to this access; null for a static field. */
  public Value root() {
    return Provenance.root(
        node.event() instanceof Call call ? call.receiver() : access().target().holder());
  }

  /** Whether it is a load, store or update with plain or opaque modes alone. */
  public boolean isRelaxed() {
    return node.event() instanceof Access access
        && !access.mode().read().acquires()
        && !access.mode().write().releases();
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
  public boolean isAtCallersOffset() {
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

  /**
   * Whether two accesses go through different final fields, each of which holds an object made for
   * it.
   */
  public boolean isInOtherObjectThan(Site other) {
    return node.event() instanceof Access mine
        && other.node.event() instanceof Access theirs
        && mine.target() instanceof FieldOf
        && mine.target().holder() instanceof FinalField a
        && theirs.target().holder() instanceof FinalField b
        && !a.field().equals(b.field())
        && isOwnObject(a.field())
        && isOwnObject(b.field())
        && Collections.disjoint(
            method.linker().fieldValues().of(a.field()),
            method.linker().fieldValues().of(b.field()));
  }

  private boolean isOwnObject(FieldRef field) {
    List<Value> values = method.linker().fieldValues().of(field);
    return !values.isEmpty()
        && values.stream()
            .allMatch(value -> value instanceof Result made && made.node().event() instanceof New);
  }

  /**
   * Whether its mode is a choice: it is atomic, or plain through a method that has ordered
   * siblings.
   */
  public boolean isByChoice() {
    return isAtomic() || access().via() != null;
  }

  public boolean isSelfLink() {
    return access().stored().equals(access().target().holder());
  }

  /** What a write stores, with all that means something only in its own method left unknown. */
  public Stream<Value> storedValues() {
    return Provenance.origins(access().stored()).stream()
        .map(
            value ->
                value.map(
                    leaf ->
                        leaf instanceof Parameter
                                || (leaf instanceof FinalField held
                                    && !held.field().is(Trait.STATIC))
                                || leaf instanceof Phi
                                || (leaf instanceof Result read && read.node().reads())
                            ? Value.UNKNOWN
                            : leaf));
  }

  /**
   * Whether two nodes are in separate calls of a class's operations. What each operation needs is
   * its own affair, and does not change because a caller makes one after the other.
   */
  public boolean isInOtherOperationThan(Site other) {
    Frame common = node.frame().around(other.node.frame());
    return isInOperationBelow(common) && other.isInOperationBelow(common);
  }

  private boolean isInOperationBelow(Frame caller) {
    for (Frame frame = visibleFrame();
        frame != null && frame.depth() > caller.depth();
        frame = frame.caller()) {
      Frame operation = frame;
      if (operation.method().is(Trait.EXPORTED)
          && !operation.method().owner().equals(caller.method().owner())
          && method.writesAtomicallyIn(operation)) {
        return true;
      }
    }
    return false;
  }
}
