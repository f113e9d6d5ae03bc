package dev.fencelint.repair;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.facts.Site;
import dev.fencelint.facts.Variable;
import dev.fencelint.ir.Event;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Assume;
import dev.fencelint.ir.Event.Branch;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Fence;
import dev.fencelint.ir.Event.Merge;
import dev.fencelint.ir.Event.Monitor;
import dev.fencelint.ir.FenceKind;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Order;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.protocols.Reloads.Reload;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What runs between two loads of a place and may be why the code loads again: the later load must
 * see this thread's own writes, and those of a thread that it has synchronised with.
 */
final class Disturbances {
  private static final TypeRef STRING = new TypeRef("java.lang.String");

  private final FileAnalysis analysis;
  private final Frame frame;
  private final Site first;
  private final Node unset;

  /** The variable, and those that lead to its holder and index. */
  private final Set<Variable> inputs;

  Disturbances(FileAnalysis analysis, Reload reload, Frame frame, List<Node> firstExpression) {
    this.analysis = analysis;
    this.frame = frame;
    first = reload.loads().from();
    unset = reload.way().sibling();
    inputs =
        firstExpression.stream()
            .filter(node -> node.event() instanceof Access)
            .map(node -> first.at(node).variable())
            .collect(Collectors.toSet());
  }

  List<Node> before(Site load) {
    return first
        .graph()
        .before(load.node())
        .filter(node -> first.graph().precedes(first.node(), node) && disturbs(node, load))
        .toList();
  }

  /** Whether the library knows the call to run no code of the program, and to order nothing. */
  static boolean isInert(Call call) {
    return call.role() == Role.PURE || call.role() == Role.IDENTITY || call.role() == Role.COPY;
  }

  /** Whether a node is in a callee that a subclass may replace. */
  boolean isOverridable(Node node) {
    return !node.frame().equals(frame)
        && Accessors.isOverridable(analysis.program(), node.frame().method());
  }

  private boolean disturbs(Node node, Site load) {
    Event event = node.event();
    if (isOverridable(node)) {
      return true;
    } else if (first.graph().dominates(unset, node) && isAction(event)) {
      // Even an empty method may be called so that its class's initializer sets the variable.
      return true;
    } else if (event instanceof Access access) {
      return access.writes()
          ? mayAlias(node) || access.mode().write() == Order.VOLATILE || access.isUpdate()
          : !access.isPlain() && !first.samePlace(node);
    } else if (event instanceof Fence fence) {
      return fence.kind() == FenceKind.FULL || followsOtherLoad(node, load);
    } else if (event instanceof Call call) {
      return !isInert(call) && (call.role() != Role.NONE || mayCallBack(call));
    }
    return event instanceof Monitor;
  }

  private static boolean isAction(Event event) {
    return !(event instanceof Merge || event instanceof Assume || event instanceof Branch);
  }

  private boolean mayAlias(Node store) {
    return inputs.contains(first.at(store).variable())
        || (store.access().target().getClass() == first.access().target().getClass()
            && !(store.access().target() instanceof FieldOf)
            && store.access().type().equals(first.access().type()));
  }

  private boolean followsOtherLoad(Node fence, Site load) {
    return first
        .graph()
        .before(fence)
        .filter(node -> first.graph().precedes(first.node(), node))
        .anyMatch(
            node -> node.event() instanceof Access it && !it.isFinal() && !load.samePlace(node));
  }

  private static boolean mayCallBack(Call call) {
    MethodRef method = call.method();
    return !method.owner().equals(STRING)
        || !method.parameters().stream().allMatch(it -> it.isPrimitive() || it.equals(STRING));
  }
}
