package dev.fencelint.index;

import dev.fencelint.facts.Locks;
import dev.fencelint.flow.Fact;
import dev.fencelint.flow.Graph;
import dev.fencelint.flow.Provenance;
import dev.fencelint.ir.Body;
import dev.fencelint.ir.Event;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Assume;
import dev.fencelint.ir.Event.AtomicCall;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Fence;
import dev.fencelint.ir.Event.Monitor;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Operator;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Operation;
import dev.fencelint.ir.Value.Parameter;
import dev.fencelint.ir.Value.Phi;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.ir.Value.Unknown;
import dev.fencelint.link.Callees;
import dev.fencelint.link.Contract;
import dev.fencelint.link.FieldValues;
import dev.fencelint.link.Handles;
import dev.fencelint.link.Linker;
import dev.fencelint.link.Mutability;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What one body holds, without its callees: enough to tell whether its graph is worth building. */
public final class Outline {
  private static final int ACCESSOR_NODES = 12;

  public final MethodRef method;
  final List<Call> calls = new ArrayList<>();
  final List<MethodRef> lambdas = new ArrayList<>();

  /** The classes that a receiver may be known to have, once a value of this body reaches it. */
  Collection<TypeRef> receivers = new HashSet<>();

  /** The fields that it accesses, or whose contents it may access. */
  public Collection<FieldRef> fields = new HashSet<>();

  /** For each loop that does not plainly advance, the calls that every round of it makes. */
  final List<List<Call>> loops = new ArrayList<>();

  /** Whether it holds anything that a rule starts from with no further evidence of sharing. */
  public boolean startsRule;

  /**
   * Whether it may access a variable that it does not name: through a handle, or as a contract's
   * stand-in.
   */
  public boolean hasUnnamedAccess;

  /** Whether it has a mode that is chosen by hand, a fence or a contract. */
  public boolean choosesMode;

  /** Whether it wakes, waits, or stores an argument, so that its callers' own steps may matter. */
  public boolean involvesCallers;

  public boolean mayLock;

  private final Linker linker;
  private final int size;

  Outline(Body body, Linker linker) {
    this.linker = linker;
    method = body.method();
    size = body.nodes().size();
    meet(method);
    Graph graph = null;
    for (Node node : body.nodes()) {
      if (node.isLoopHead()) {
        graph = graph == null ? new Graph(body.nodes()) : graph;
        meetLoop(node, graph);
      }
      meet(node.event());
      for (List<Value> operands : node.phis()) {
        meet(operands);
      }
    }
    // A run keeps the outline of every body that it meets.
    receivers = List.copyOf(receivers);
    fields = List.copyOf(fields);
  }

  /** Whether what its accesses mean may depend on the code around a call of it. */
  boolean needsCaller() {
    return isSmall() || hasUnnamedAccess || !method.is(Trait.EXPORTED);
  }

  /** Whether it is no more than an accessor, so that a finding in it may be shown at its call. */
  boolean isSmall() {
    return size <= ACCESSOR_NODES;
  }

  private static boolean isArgument(Value value) {
    return Provenance.origins(value).stream().anyMatch(Parameter.class::isInstance);
  }

  private void meetLoop(Node head, Graph graph) {
    Node latch = Graph.latch(head);
    List<Call> eachRound = new ArrayList<>();
    for (Node node = latch; node.id() > head.id(); node = graph.dominator(node)) {
      if (node.event() instanceof Call call
          && call.role().isOrdinary()
          && !Mutability.asksValue(call)) {
        eachRound.add(call);
      } else if (node.event() instanceof Assume
          && changes(Fact.at(node).test(), head)
          && !graph.loop(head).contains(node.sibling())) {
        return;
      }
    }
    loops.add(eachRound);
  }

  /** Whether a test is of something unknown, or of a local that steps on from round to round. */
  private static boolean changes(Value test, Node head) {
    for (Value side : test instanceof Operation two ? two.operands() : List.of(test)) {
      if (side instanceof Unknown) {
        return true;
      } else if (side instanceof Phi local && local.merge().equals(head)) {
        Value next = local.operands().get(local.operands().size() - 1);
        if (next instanceof FinalField
            || (next instanceof Operation step
                && (step.operator() == Operator.ADD || step.operator() == Operator.SUBTRACT)
                && step.operands().contains(local))
            || (next instanceof Result result
                && result.node().event() instanceof Access load
                && load.target().holder().equals(local))) {
          return true;
        }
      }
    }
    return false;
  }

  private void meet(Event event) {
    if (event instanceof Access access) {
      if (access.target() instanceof FieldOf of) {
        meet(of.field());
      }
      meet(access.target().holder());
      meet(access.stored());
      involvesCallers |= !access.type().isPrimitive() && isArgument(access.stored());
    } else if (event instanceof Call call) {
      meet(call);
    } else if (event instanceof Return end) {
      meet(end.value());
    } else if (event instanceof New made) {
      receivers.add(made.type());
      made.captures().keySet().forEach(this::meet);
      meet(made.operands());
      if (made.lambda() != null) {
        lambdas.add(made.lambda());
      }
    } else if (event instanceof AtomicCall call) {
      startsRule = true;
      choosesMode |= !call.mode().isVolatile();
      involvesCallers |= call.valueCount() > 0;
      hasUnnamedAccess = true;
      meet(call.operands());
      if (!call.heir().equals(TypeRef.UNKNOWN)) {
        fields.add(Handles.valueOf(call));
      }
    } else {
      startsRule |= event instanceof Fence;
      choosesMode |= event instanceof Fence;
      mayLock |= event instanceof Monitor;
    }
  }

  private void meet(Call call) {
    calls.add(call);
    meet(call.method());
    Role role = call.role() == Role.KEEP && mayBeConcurrent(call) ? Role.SEND : call.role();
    mayLock |= role.takesLock() || role == Role.HOLDS_LOCK || role == Role.IS_LOCKED;
    involvesCallers |= role.sends() || role.wakes() || role.blocks() || role == Role.PAUSE;
    // A loop that pauses waits, even if it also counts its rounds.
    startsRule |= role == Role.PAUSE || role == Role.PARK;
    startsRule |=
        role.adds()
            || role == Role.RECEIVE
            || role == Role.START
            || role == Role.OPTIMISTIC
            || role == Role.READ_LOCK
            || Handles.mayRequest(call.method());
    if (role == Role.NONE
        && !call.receiverType().equals(call.method().owner())
        && Callees.isVisible(call.method().owner(), method)) {
      receivers.add(call.receiverType());
    }
    meet(call.receiver());
    meet(call.arguments());
  }

  /** A collection that a caller or a callee supplies may turn out to be a concurrent one. */
  private boolean mayBeConcurrent(Call keep) {
    Value collection = keep.receiver();
    boolean isKnown =
        FieldValues.fieldOf(collection) != null
            || (collection instanceof Result made && made.node().event() instanceof New);
    return !isKnown || linker.fieldValues().roleOf(keep) != Role.KEEP;
  }

  private void meet(List<Value> values) {
    for (int i = 0; i < values.size(); i++) {
      meet(values.get(i));
    }
  }

  private void meet(MethodRef named) {
    meetAnnotations(named.annotations());
    for (int i = 0; i < named.parameterAnnotations().size(); i++) {
      meetAnnotations(named.parameterAnnotations().get(i));
    }
  }

  private void meetAnnotations(Set<String> names) {
    if (!names.isEmpty()) {
      boolean declares = Contract.isAmong(names);
      startsRule |= declares;
      choosesMode |= declares;
      hasUnnamedAccess |= declares;
      mayLock |= !Collections.disjoint(Locks.HOLDING, names);
    }
  }

  /** The load of a static final field is no node, and shows only in the values that come of it. */
  private void meet(Value value) {
    if (value instanceof FinalField held) {
      meet(held.field());
      meet(held.holder());
      linker.handles().fieldBehind(held.field()).ifPresent(fields::add);
    } else if (value instanceof Operation) {
      value.forEachLeaf(
          leaf -> {
            if (leaf instanceof FinalField) {
              meet(leaf);
            }
          });
    }
  }

  private void meet(FieldRef field) {
    fields.add(field);
    boolean declares = Contract.isAmong(field.annotations());
    startsRule |= declares || field.is(Trait.VOLATILE);
    choosesMode |= declares;
    if (field.is(Trait.FINAL) && !field.type().mayBeArray()) {
      receivers.add(field.type());
    }
  }
}
