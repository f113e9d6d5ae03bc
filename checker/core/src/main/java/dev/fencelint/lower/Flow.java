package dev.fencelint.lower;

import dev.fencelint.ir.Body;
import dev.fencelint.ir.Event;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Merge;
import dev.fencelint.ir.Folding;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.GraphBuilder;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Target;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The point that lowering has reached in a graph, with the value of each local there. */
final class Flow {
  /** Well above the JDK's largest method, which has under 20,000. */
  private static final int MOST_NODES = 200_000;

  /** Each merge takes time in proportion to the locals in scope. */
  private static final int MOST_LOCALS = 5_000;

  /** A place that control can jump forward to. */
  static final class Label {
    private final List<Edge> edges = new ArrayList<>();

    int arrivals() {
      return edges.size();
    }
  }

  /** The head of a loop, with the locals that have a phi there. */
  record Loop(@Nullable Node head, List<Object> changing) {}

  private record Edge(Node from, Map<Object, Value> locals) {}

  private final GraphBuilder graph = new GraphBuilder();
  private final Frame frame;
  private @Nullable Node current;
  private Map<Object, Value> locals = new LinkedHashMap<>();

  /** Whether an edge also holds {@link #locals}, so that it must be copied before it changes. */
  private boolean aliased;

  Flow(MethodRef method, Span declaration) {
    frame = new Frame(null, method, declaration, declaration.file());
    current = graph.add(new Merge(), declaration, frame, List.of());
  }

  Body finish() {
    return new Body(frame.method(), graph.nodes());
  }

  MethodRef method() {
    return frame.method();
  }

  boolean setsFinalField() {
    return graph.nodes().stream()
        .anyMatch(
            node -> node.event() instanceof Access access && access.writes() && access.isFinal());
  }

  boolean isLive() {
    return current != null;
  }

  /** Adds an event, and gives its result. */
  Value emit(Event event, Span span) {
    if (current == null) {
      return Value.UNKNOWN;
    }
    if (graph.size() > MOST_NODES) {
      throw new UnsupportedOperationException(
          "it has more than the limit of " + MOST_NODES + " steps");
    }
    current = graph.add(event, span, frame, List.of(current));
    return current.result();
  }

  /** Adds a load, and gives the value read. */
  Value load(Target target, TypeRef type, Span span) {
    if (target instanceof FieldOf of && of.field().is(Trait.FINAL)) {
      if (!of.field().is(Trait.STATIC)) {
        emit(Access.load(target, type), span);
      }
      return Folding.finalField(of.holder(), of.field());
    }
    return emit(Access.load(target, type), span);
  }

  /** Adds an event that control does not go on from. */
  void end(Event event, Span span) {
    emit(event, span);
    current = null;
  }

  @Nullable Value get(Object local) {
    return locals.get(local);
  }

  void set(Object local, Value value) {
    ownLocals().put(local, value);
    if (locals.size() > MOST_LOCALS) {
      throw new UnsupportedOperationException(
          "it has more than the limit of " + MOST_LOCALS + " local variables");
    }
  }

  /** Drops a local that has gone out of scope, and gives its last value. */
  Value forget(Object local) {
    return Objects.requireNonNullElse(ownLocals().remove(local), Value.UNKNOWN);
  }

  void jump(Label label) {
    leave(current, label);
    current = null;
  }

  void branch(Value condition, Span span, Label whenTrue, Label whenFalse) {
    if (current != null) {
      GraphBuilder.Ways ways = graph.branch(current, condition, span, frame);
      leave(ways.whenTrue(), whenTrue);
      leave(ways.whenFalse(), whenFalse);
      current = null;
    }
  }

  /** Either jumps to the label or goes on, for a reason that the graph does not show. */
  void mayJump(Label label, Span span) {
    Label onward = new Label();
    branch(Value.UNKNOWN, span, label, onward);
    place(onward, span);
  }

  /** Goes on from here and from every jump to the label. */
  void place(Label label, Span span) {
    jump(label);
    List<Edge> edges = label.edges;
    if (edges.size() == 1) {
      current = edges.get(0).from();
      locals = edges.get(0).locals();
      aliased = true;
    } else if (!edges.isEmpty()) {
      Node merge = graph.add(new Merge(), span, frame, edges.stream().map(Edge::from).toList());
      current = merge;
      locals = new LinkedHashMap<>();
      aliased = false;
      for (Object local : edges.get(0).locals().keySet()) {
        List<Value> values = new ArrayList<>(edges.size());
        for (Edge edge : edges) {
          Value value = edge.locals().get(local);
          if (value != null) {
            values.add(value);
          }
        }
        if (values.size() == edges.size()) {
          locals.put(local, graph.join(merge, values));
        }
      }
    }
  }

  Loop openLoop(Collection<?> assigned, Span span) {
    List<Object> changing = new ArrayList<>();
    emit(new Merge(), span);
    for (Object local : assigned) {
      Value before = locals.get(local);
      if (before != null && current != null) {
        changing.add(local);
        set(local, graph.phi(current, List.of(before)));
      }
    }
    return new Loop(current, changing);
  }

  void closeLoop(Loop loop) {
    if (current != null && loop.head() != null) {
      graph.closeLoop(
          current,
          loop.head(),
          loop.changing().stream()
              .map(local -> locals.getOrDefault(local, Value.UNKNOWN))
              .toList());
    }
    current = null;
  }

  private void leave(@Nullable Node from, Label label) {
    if (from != null) {
      label.edges.add(new Edge(from, locals));
      aliased = true;
    }
  }

  private Map<Object, Value> ownLocals() {
    if (aliased) {
      locals = new LinkedHashMap<>(locals);
      aliased = false;
    }
    return locals;
  }
}
