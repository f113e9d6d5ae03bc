package dev.fencelint.protocols;

import dev.fencelint.facts.Site;
import dev.fencelint.flow.PathSearch.Step;
import dev.fencelint.flow.SearchPath;
import dev.fencelint.ir.Event;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Branch;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Merge;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.TypeRef;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Finds where a loaded value is used with no test of its own. */
final class UntestedUses {
  private static final Set<String> TAKE_NULL =
      Set.of("java.lang.Object", "java.lang.Object[]", "java.lang.Throwable");

  private UntestedUses() {}

  /**
   * Whether a use can fail. To be stored, or to be given to what takes any object, is none that
   * can.
   */
  static boolean canFail(Site load) {
    return first(load, UntestedUses::canFail).isPresent();
  }

  /** The first use of a loaded value that no test of that value guards. */
  static Optional<Node> first(Site load) {
    return first(load, any -> true);
  }

  private static Optional<Node> first(Site load, Predicate<SearchPath> counts) {
    return load.paths()
        .search(
            load.node(),
            Set.of(load.node().result()),
            path -> {
              Event event = path.node().event();
              if (event instanceof Merge) {
                return load.paths().isSpent(path) ? Step.STOP : Step.GO;
              } else if (event instanceof Branch || event instanceof Return) {
                boolean carries = event.operands().stream().anyMatch(path::carries);
                boolean leaves = event instanceof Return && path.node().frame().depth() == 0;
                return !carries
                    ? Step.GO
                    : leaves ? Step.FOUND : event instanceof Branch ? Step.STOP : Step.GO;
              } else if (event instanceof Access access
                  && access.writes()
                  && (load.sameVariable(path.node()) || path.carries(access.expected()))) {
                return Step.STOP;
              } else if ((event instanceof Call call && call.role().isPure())
                  || isWrappedForTest(load, path.node())) {
                return Step.GO;
              }
              return event.operands().stream().anyMatch(path::carries) && counts.test(path)
                  ? Step.FOUND
                  : Step.GO;
            })
        .map(SearchPath::node);
  }

  private static boolean canFail(SearchPath path) {
    Event event = path.node().event();
    if (event instanceof Call call && !path.carries(call.receiver())) {
      List<TypeRef> types = call.method().parameters();
      return IntStream.range(0, Math.min(types.size(), call.arguments().size()))
          .anyMatch(
              i ->
                  path.carries(call.arguments().get(i))
                      && !TAKE_NULL.contains(types.get(i).name())
                      && !(types.get(i).isPrimitive() && call.method().isConstructor()));
    }
    return !(event instanceof Access access)
        || path.carries(access.target().holder())
        || path.carries(access.target().index());
  }

  private static boolean isWrappedForTest(Site load, Node node) {
    return node.event() instanceof Access store
        && store.writes()
        && store.isFinal()
        && load.graph().waysOn(load.node()).stream()
            .anyMatch(way -> load.graph().dominates(node, way));
  }
}
