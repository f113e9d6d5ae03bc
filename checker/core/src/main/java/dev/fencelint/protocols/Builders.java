package dev.fencelint.protocols;

import dev.fencelint.facts.MethodFacts;
import dev.fencelint.flow.Provenance;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.link.Mutability;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The nodes of one graph that give a new object state that a racing reader could miss. */
final class Builders {
  private final MethodFacts method;
  private final Map<Value, List<Node>> ofItself = new HashMap<>();

  /** Changes to an object, made where no constructor's final field can cover them. */
  private final Map<Value, List<Node>> lateChanges = new HashMap<>();

  private final Map<Value, List<Node>> lateChangesOfParts = new HashMap<>();
  private final Set<Value> arguments = new HashSet<>();

  Builders(MethodFacts method) {
    this.method = method;
    for (Node node : method.graph().nodes()) {
      if (node.event() instanceof Access write && Mutability.setsState(write)) {
        Provenance.origins(write.target().holder()).forEach(object -> add(ofItself, object, node));
        addIfLate(write.target().holder(), node);
      } else if (node.event() instanceof Call call) {
        arguments.addAll(call.arguments());
        if (call.role() == Role.COPY) {
          add(ofItself, node.result(), node);
        } else if (!call.role().isPure()) {
          add(ofItself, call.receiver(), node);
        }
        if (call.role() == Role.KEEP) {
          addIfLate(call.receiver(), node);
        }
      }
    }
  }

  /** Those that change the object, or what a final field of it holds; the last one first. */
  Stream<Node> of(Value object) {
    Stream<Node> own = in(ofItself, object).filter(this::mayWrite);
    return Stream.concat(own, object instanceof Result ? ofParts(object) : Stream.empty())
        .distinct()
        .sorted(Comparator.comparingInt(Node::id).reversed());
  }

  /** Whether code out of view is given the object, and so may build it further. */
  boolean isArgument(Value object) {
    return arguments.contains(object);
  }

  private boolean mayWrite(Node node) {
    return !(node.event() instanceof Call call)
        || call.role() == Role.COPY
        || method.linker().mutability().mayWrite(call);
  }

  private Stream<Node> ofParts(Value object) {
    return Stream.concat(
        in(lateChangesOfParts, object),
        method.accessesThrough(object).stream()
            .map(Node::access)
            .filter(Access::isFinal)
            .flatMap(part -> in(lateChanges, part.stored())));
  }

  private void addIfLate(Value changed, Node node) {
    if (changed instanceof FinalField held && !isInConstructor(node)) {
      add(lateChangesOfParts, held.holder(), node);
    } else if (changed instanceof Result && !isInConstructor(node)) {
      add(lateChanges, changed, node);
    }
  }

  private static boolean isInConstructor(Node node) {
    for (Frame frame = node.frame(); frame != null && frame.depth() > 0; frame = frame.caller()) {
      if (frame.method().isInitializer()) {
        return true;
      }
    }
    return false;
  }

  private static void add(Map<Value, List<Node>> index, Value object, Node node) {
    index.computeIfAbsent(object, any -> new ArrayList<>()).add(node);
  }

  private static Stream<Node> in(Map<Value, List<Node>> index, Value object) {
    return index.getOrDefault(object, List.of()).stream();
  }
}
