package dev.fencelint.protocols;

import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Fence;
import dev.fencelint.ir.Order;

/** Recognises classes that offer one variable in several modes, and leave the choice to callers. */
public final class AccessorPairs {
  private final AccessIndex index;

  public AccessorPairs(AccessIndex index) {
    this.index = index;
  }

  /** Whether a method is a relaxed accessor beside an ordered one for the same variable. */
  public boolean hasOrderedTwin(Site site) {
    Access access = site.access();
    return isAccessor(site)
        && index.sites(site.variable()).stream()
            .filter(twin -> twin.access().writes() == access.writes())
            .filter(
                twin ->
                    access.writes()
                        ? twin.access().mode().write().releases()
                        : twin.access().mode().read().acquires())
            .anyMatch(twin -> isAccessor(twin) || !twin.visibleFrame().equals(twin.node().frame()));
  }

  /** Whether a store is an accessor in a file where another accessor's store releases. */
  boolean isAmongOrderedAccessors(Site store) {
    return store.isBareAccessor()
        && index
            .fileOf(store.method())
            .methodsReaching(vertex -> vertex.outline.hasUnnamedAccess)
            .stream()
            .flatMap(MethodFacts::sites)
            .anyMatch(
                other -> other.access().mode().write() == Order.RELEASE && other.isBareAccessor());
  }

  /** Whether a method does no more than one access, though it may convert its arguments first. */
  private static boolean isAccessor(Site site) {
    return site.isBareAccessor()
        || (!site.method().method().parameters().isEmpty()
            && site.graph().nodes().stream()
                .noneMatch(
                    node ->
                        node.isLoopHead()
                            || node.event() instanceof Call
                            || node.event() instanceof Fence
                            || (node.event() instanceof Access && !node.equals(site.node()))));
  }
}
