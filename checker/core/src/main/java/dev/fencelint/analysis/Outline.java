package dev.fencelint.analysis;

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
import dev.fencelint.ir.Value.Phi;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.ir.Value.Unknown;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What {@link Triage} needs to know of one body, without its callees. */
final class Outline {
  final List<Call> calls = new ArrayList<>();

  /** The classes that a receiver may be known to have, once a value of this body reaches it. */
  final Set<TypeRef> receivers = new HashSet<>();

  /** The classes that declare the variables which it may access. */
  final Set<TypeRef> owners = new HashSet<>();

  /** For each loop that does not plainly advance, the calls that every round of it makes. */
  final List<List<Call>> loops = new ArrayList<>();

  /** Whether it holds anything that can be evidence of sharing, or that a rule starts from. */
  boolean showsThreads;

  boolean writesPrimitiveField;

  Outline(Body body) {
    meet(body.method());
    Graph graph = null;
    for (Node node : body.nodes()) {
      if (node.isLoopHead()) {
        graph = graph == null ? new Graph(body.nodes()) : graph;
        meetLoop(node, graph);
      }
      meet(node.event());
      for (List<Value> operands : node.phis()) {
        for (Value operand : operands) {
          meet(operand);
        }
      }
    }
  }

  private void meetLoop(Node head, Graph graph) {
    Node latch = head.predecessors().get(head.predecessors().size() - 1);
    List<Call> eachRound = new ArrayList<>();
    for (Node node = latch; node.id() > head.id(); node = graph.dominator(node)) {
      if (node.event() instanceof Call call && call.role() == Role.NONE) {
        eachRound.add(call);
      } else if (node.event() instanceof Assume
          && !graph.precedes(node.sibling(), latch)
          && changes(Fact.at(node).test(), head)) {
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
        writesPrimitiveField |=
            access.writes() && !access.isFinal() && of.field().type().isPrimitive();
      }
      meet(access.target().holder());
      meet(access.stored());
    } else if (event instanceof Call call) {
      meet(call.method());
      showsThreads |= !call.role().isSequential() || Handles.mayRequest(call.method());
      if (call.role() == Role.NONE) {
        calls.add(call);
        if (!call.receiverType().equals(call.method().owner())
            && !call.method().owner().isPlatform()) {
          receivers.add(call.receiverType());
        }
      }
      meet(call.receiver());
      for (Value argument : call.arguments()) {
        meet(argument);
      }
    } else if (event instanceof Return end) {
      meet(end.value());
    } else if (event instanceof New made) {
      receivers.add(made.type());
    } else {
      showsThreads |=
          event instanceof AtomicCall || event instanceof Fence || event instanceof Monitor;
    }
  }

  private void meet(MethodRef method) {
    showsThreads |= Triage.speaksOfThreads(method.annotations());
    for (Set<String> annotations : method.parameterAnnotations()) {
      showsThreads |= Triage.speaksOfThreads(annotations);
    }
  }

  /** The load of a static final field is no node, and shows only in the values that come of it. */
  private void meet(Value value) {
    if (value instanceof FinalField held) {
      meet(held.field());
      meet(held.holder());
    }
  }

  private void meet(FieldRef field) {
    showsThreads |= field.is(Trait.VOLATILE) || Triage.speaksOfThreads(field.annotations());
    if (!field.is(Trait.FINAL)) {
      showsThreads |= field.is(Trait.STATIC);
      owners.add(field.owner());
    } else if (field.type().isArray() || field.type().equals(TypeRef.OBJECT)) {
      owners.add(field.owner());
    } else {
      receivers.add(field.type());
    }
  }
}
