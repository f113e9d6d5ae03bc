package dev.fencelint.link;

import dev.fencelint.ir.Body;
import dev.fencelint.ir.Event;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Assume;
import dev.fencelint.ir.Event.AtomicCall;
import dev.fencelint.ir.Event.Branch;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Fence;
import dev.fencelint.ir.Event.Merge;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.ir.FenceKind;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.GraphBuilder;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Parameter;
import dev.fencelint.ir.Value.Phi;
import dev.fencelint.ir.Value.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Builds the graph of one method with its callees inlined and its atomic calls resolved, so that an
 * access means the same to every question whether or not a wrapper hides it.
 */
public final class Inliner {

  /** Past this many nodes in a graph, only accessors are inlined. */
  private static final int BUDGET = 4000;

  private record Exit(Node node, Value value) {}

  /** A graph, and whether it was too large for a callee that would otherwise be in it. */
  public record Expansion(List<Node> nodes, boolean isCut) {}

  private final Callees callees;
  private final Reach reaches;
  private final FieldValues fieldValues;
  private final Function<AtomicCall, Access> atomics;
  private final Body root;
  private final GraphBuilder graph = new GraphBuilder();
  private final KnownFields knownFields;
  private boolean isCut;

  private Inliner(Linker linker, Function<AtomicCall, Access> atomics, Body root) {
    this.callees = linker.callees();
    this.reaches = linker.reach();
    this.fieldValues = linker.fieldValues();
    this.atomics = atomics;
    this.root = root;
    this.knownFields = new KnownFields(graph, callees::isValueClass);
  }

  static Expansion expand(Body root, Linker linker, Function<AtomicCall, Access> atomics) {
    Inliner inliner = new Inliner(linker, atomics, root);
    Frame frame = new Frame(null, root.method(), root.declaration(), root.declaration().file());
    Node entry = inliner.graph.add(new Merge(), root.declaration(), frame, List.of());
    Map<Value, Value> unacquired = new HashMap<>();
    List<TypeRef> types = root.method().parameters();
    for (int index = 1; index <= types.size(); index++) {
      if (Contract.UNACQUIRED.isOn(root.method(), index)) {
        Access load =
            Contract.unacquiredLoad(
                root.method(),
                "parameter " + index + " of " + root.method().name(),
                types.get(index - 1));
        entry = inliner.graph.add(load, root.declaration(), frame, List.of(entry));
        unacquired.put(new Parameter(index), entry.result());
      }
    }
    inliner
        .new Copy(
            root,
            frame,
            Reach.FULL,
            root.method().owner(),
            Map.of(),
            parameter -> unacquired.getOrDefault(parameter, parameter))
        .from(entry);
    return new Expansion(inliner.graph.nodes(), inliner.isCut);
  }

  /** One copy of one body. */
  private final class Copy {
    private final Body body;
    private final Frame frame;
    private final int reach;
    private final Function<Parameter, Value> arguments;
    private final Map<FieldRef, Value> captures;

    /** The class that the caller knows the receiver to have, which may be an heir of the body's. */
    private final TypeRef self;

    /** By original node: the copy that its successors follow, or null if it cannot be reached. */
    private final @Nullable Node[] ends;

    private final Map<Value, Value> values = new HashMap<>();
    private final List<Exit> exits = new ArrayList<>();

    /** By the node of a call whose result is tested: the callee's exits, still apart. */
    private final Map<Node, List<Exit>> tested = new HashMap<>();

    Copy(
        Body body,
        Frame frame,
        int reach,
        TypeRef self,
        Map<FieldRef, Value> captures,
        Function<Parameter, Value> arguments) {
      this.captures = captures;
      this.body = body;
      this.self = self;
      this.frame = frame;
      this.reach = reach;
      this.arguments = arguments;
      this.ends = new Node[body.nodes().size()];
    }

    List<Exit> from(Node entry) {
      ends[0] = entry;
      for (Node node : body.nodes().subList(1, ends.length)) {
        Node before = node.predecessors().get(0);
        Node last = ends[before.id()];
        if (node.event() instanceof Merge) {
          merge(node);
        } else if (node.event() instanceof Branch branch) {
          branch(node, branch, before);
        } else if (last != null && !(node.event() instanceof Assume)) {
          step(node, last);
        }
      }
      body.nodes().stream().filter(Node::isLoopHead).forEach(this::closeLoop);
      return exits;
    }

    private Value value(Value original) {
      return knownFields.open(
          original.map(
              leaf -> {
                if (leaf instanceof Parameter parameter) {
                  return arguments.apply(parameter);
                } else if (leaf instanceof FinalField held && held.field().is(Trait.CAPTURED)) {
                  return captures.getOrDefault(held.field(), leaf);
                }
                return leaf instanceof Result || leaf instanceof Phi
                    ? values.getOrDefault(leaf, Value.UNKNOWN)
                    : leaf;
              }));
    }

    private Span span(Node original) {
      return body.hasSource() ? original.span() : frame.call();
    }

    private void merge(Node node) {
      List<Integer> live = new ArrayList<>();
      List<Node> from = new ArrayList<>();
      for (int i = 0; i < node.predecessors().size(); i++) {
        Node end = ends[node.predecessors().get(i).id()];
        if (end != null) {
          live.add(i);
          from.add(end);
        }
      }
      if (from.isEmpty()) {
        return;
      }
      Node copy =
          from.size() == 1 && !node.isLoopHead()
              ? from.get(0)
              : graph.add(new Merge(), span(node), frame, from);
      ends[node.id()] = copy;
      for (int p = 0; p < node.phis().size(); p++) {
        List<Value> all = node.phis().get(p);
        List<Value> operands = live.stream().map(i -> value(all.get(i))).toList();
        values.put(
            new Phi(node, p),
            node.isLoopHead() ? graph.phi(copy, operands) : graph.join(copy, operands));
      }
    }

    private void closeLoop(Node head) {
      int last = head.predecessors().size() - 1;
      Node copy = ends[head.id()];
      Node from = ends[head.predecessors().get(last).id()];
      if (copy != null && from != null) {
        graph.closeLoop(
            from, copy, head.phis().stream().map(operands -> value(operands.get(last))).toList());
      }
    }

    /** Branches at each exit of a tested callee, so that its paths do not meet before the test. */
    private void branch(Node node, Branch branch, Node before) {
      Node last = ends[before.id()];
      List<Exit> sources =
          tested.getOrDefault(
              before, last == null ? List.of() : List.of(new Exit(last, Value.UNKNOWN)));
      List<@Nullable Node> whenTrue = new ArrayList<>();
      List<@Nullable Node> whenFalse = new ArrayList<>();
      for (Exit source : sources) {
        if (tested.containsKey(before)) {
          values.put(before.result(), source.value());
        }
        GraphBuilder.Ways ways =
            graph.branch(source.node(), value(branch.condition()), span(node), frame);
        whenTrue.add(ways.whenTrue());
        whenFalse.add(ways.whenFalse());
      }
      ends[node.successors().get(0).id()] = meet(whenTrue, span(node));
      ends[node.successors().get(1).id()] = meet(whenFalse, span(node));
    }

    private @Nullable Node meet(List<@Nullable Node> ways, Span span) {
      List<Node> live = new ArrayList<>();
      for (Node way : ways) {
        if (way != null) {
          live.add(way);
        }
      }
      return live.size() > 1
          ? graph.add(new Merge(), span, frame, live)
          : live.stream().findFirst().orElse(null);
    }

    private void step(Node node, Node last) {
      Event event =
          node.event() instanceof Return end
              ? new Return(value(end.value()))
              : node.event().map(this::value);
      if (event instanceof Call call) {
        if (inline(node, call, last) || trust(node, call, last)) {
          return;
        }
        Role role = fieldValues.roleOf(call);
        event = role == call.role() ? call : call.playing(role);
      }
      Node copy =
          graph.add(
              event instanceof AtomicCall call ? atomics.apply(call) : event,
              span(node),
              frame,
              List.of(last));
      ends[node.id()] = copy;
      values.put(node.result(), copy.result());
      if (event instanceof Return end) {
        exits.add(new Exit(copy, end.value()));
      } else if (event instanceof Access access) {
        knownFields.meet(access);
      }
    }

    /** Adds what a method that stays out of view declares that it does, if it declares anything. */
    private boolean trust(Node node, Call call, Node last) {
      MethodRef method = call.method();
      if (method.annotations().isEmpty() || call.role() != Role.NONE) {
        return false;
      }
      boolean acquires = Contract.ACQUIRES.isOn(method);
      boolean releases = Contract.RELEASES.isOn(method);
      Frame inside = new Frame(frame, method, span(node), Body.NO_SOURCE.file());
      List<Event> events = new ArrayList<>();
      if (acquires && method.result().equals(TypeRef.VOID)) {
        events.add(new Fence(FenceKind.ACQUIRE));
      }
      if (releases && Contract.isFenceLike(method)) {
        events.add(new Fence(FenceKind.RELEASE));
      } else if (releases) {
        events.add(call.playing(Role.SEND));
      }
      if (acquires && !method.result().equals(TypeRef.VOID)) {
        events.add(call.playing(Role.RECEIVE));
      } else if (Contract.UNACQUIRED.isOn(method)) {
        events.add(call);
        events.add(
            Contract.unacquiredLoad(method, "the result of " + method.name(), method.result()));
      }
      Node end = last;
      for (Event event : events) {
        end = graph.add(event, span(node), event instanceof Fence ? inside : frame, List.of(end));
        ends[node.id()] = end;
        values.put(node.result(), end.result());
      }
      return !events.isEmpty();
    }

    private boolean inline(Node node, Call call, Node last) {
      boolean onSelf =
          node.event() instanceof Call written && written.receiver().equals(Value.THIS);
      TypeRef receiver = onSelf ? self : callees.receiverType(call, root.method());
      Body callee = callees.resolve(call, root.method(), receiver).orElse(null);
      int left = callee == null ? Reach.NONE : reachInside(callee);
      // The arguments of a variable number are in no array yet.
      if (callee == null
          || left == Reach.NONE
          || call.arguments().size() > call.method().parameters().size()) {
        return false;
      }
      List<Value> operands = new ArrayList<>(call.operands());
      Map<FieldRef, Value> captured =
          call.receiver() instanceof Result made && made.node().event() instanceof New created
              ? created.captures()
              : captures;
      if (callee.method().isLambda()) {
        receiver = callee.method().owner();
        operands.set(0, captured.getOrDefault(FieldRef.outer(receiver), Value.UNKNOWN));
      }
      Frame inner = new Frame(frame, callee.method(), span(node), callee.declaration().file());
      List<Exit> results =
          new Copy(
                  callee,
                  inner,
                  left,
                  receiver,
                  captured,
                  p -> p.index() < operands.size() ? operands.get(p.index()) : Value.UNKNOWN)
              .from(last);
      if (call.tested()) {
        tested.put(node, results);
      } else if (!results.isEmpty()) {
        List<Node> from = results.stream().map(Exit::node).toList();
        Node end = from.size() == 1 ? from.get(0) : graph.add(new Merge(), span(node), frame, from);
        ends[node.id()] = end;
        values.put(node.result(), graph.join(end, results.stream().map(Exit::value).toList()));
      }
      return true;
    }

    private int reachInside(Body callee) {
      for (Frame f = frame; f != null; f = f.caller()) {
        if (f.method().equals(callee.method())) {
          return Reach.NONE;
        }
      }
      int size = callee.nodes().size();
      boolean hasRoom =
          graph.size() + size <= BUDGET
              || (size <= Reach.ACCESSOR_NODES && graph.size() < 4 * BUDGET + root.nodes().size());
      int left = reaches.inside(callee, root, reach);
      isCut |= left != Reach.NONE && !hasRoom;
      return hasRoom ? left : Reach.NONE;
    }
  }
}
