package dev.fencelint.contracts;

import dev.fencelint.facts.MethodFacts;
import dev.fencelint.flow.Barrier;
import dev.fencelint.flow.Graph;
import dev.fencelint.index.FileFacts;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.link.Contract;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds the calls that are sure to pass a load fence, by the bodies of the methods that they run.
 */
public final class FenceCalls {
  private FenceCalls() {}

  /** The places of the calls that do so in every graph of a file. */
  public static Set<Span> in(FileFacts file) {
    Map<Span, Boolean> fencing = new HashMap<>();
    for (MethodFacts method : file.methods()) {
      judgeCalls(method.graph(), fencing);
    }
    fencing.values().removeIf(fences -> !fences);
    return Set.copyOf(fencing.keySet());
  }

  /** Whether some way leads from a frame's first node to its return with no load fence. */
  static boolean canSkipFence(Graph graph, Node first, Frame frame) {
    Predicate<Node> open = node -> frame.encloses(node.frame()) && !isSureFence(node, frame);
    return open.test(first)
        && Stream.concat(Stream.of(first), graph.after(first, open))
            .anyMatch(node -> node.event() instanceof Return && node.frame().equals(frame));
  }

  private static void judgeCalls(Graph graph, Map<Span, Boolean> fencing) {
    Set<Frame> seen = new HashSet<>();
    for (Node node : graph.nodes()) {
      if (node.event() instanceof Call) {
        fencing.put(node.span(), false);
      }
      Frame frame = node.frame();
      for (; frame != null && frame.depth() > 0 && seen.add(frame); frame = frame.caller()) {
        fencing.merge(frame.call(), !canSkipFence(graph, node, frame), Boolean::logicalAnd);
      }
    }
  }

  /** A fence in a method that can be overridden counts only where the method promises it. */
  private static boolean isSureFence(Node node, Frame outer) {
    if (!Barrier.ACQUIRE_FOR_READ.isFence(node.event())) {
      return false;
    }
    boolean sure = true;
    for (Frame frame = node.frame();
        frame != null && outer.encloses(frame);
        frame = frame.caller()) {
      MethodRef method = frame.method();
      sure =
          (sure && isFixed(method))
              || (Contract.ACQUIRES.isOn(method) && method.result().equals(TypeRef.VOID));
    }
    return sure;
  }

  private static boolean isFixed(MethodRef method) {
    return method.is(Trait.STATIC) || method.is(Trait.PRIVATE) || method.is(Trait.FINAL);
  }
}
