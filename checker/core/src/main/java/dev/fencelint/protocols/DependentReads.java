package dev.fencelint.protocols;

import dev.fencelint.facts.Ordering;
import dev.fencelint.facts.Site;
import dev.fencelint.facts.Variable;
import dev.fencelint.flow.Barrier;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Order;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.protocols.Follow.Kind;
import dev.fencelint.threads.Sharing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Knows the idioms in which code trusts the processor to keep dependent loads in order. */
public final class DependentReads {
  private static final int FEW_PLACES = 4;

  private final AccessIndex index;
  private final Follows follows;
  private final Map<Variable, List<Site>> behindFence = new HashMap<>();

  public DependentReads(AccessIndex index, Follows follows) {
    this.index = index;
    this.follows = follows;
  }

  /**
   * Whether plain code walks from field to field, in a class that does so behind a leading fence
   * and trusts the processor to keep dependent loads in order.
   */
  public boolean leansOnDependency(Follow follow) {
    Site load = follow.load();
    return load.access().via() == null
        && follow.kind() != Kind.GUARD
        && behindFence.computeIfAbsent(load.variable(), this::readersBehindFence).stream()
            .anyMatch(
                other ->
                    other.equals(load)
                        || follows
                            .firstUnacquired(
                                other, any -> any.kind() == Kind.READ || any.kind() == Kind.RETURN)
                            .isPresent());
  }

  private List<Site> readersBehindFence(Variable variable) {
    return index
        .readers(variable)
        .filter(
            read ->
                read.access().via() == null
                    && read.graph()
                        .before(read.node())
                        .anyMatch(Ordering.fences(read.method(), Barrier.ACQUIRE_FOR_READ)))
        .toList();
  }

  /**
   * Whether a variable is read by its name in many places, and never in any other way. That too
   * trusts the dependency.
   */
  public boolean isPlainByHabit(Site load) {
    List<Site> loads =
        index.readers(load.variable()).filter(other -> other.access().isLoad()).toList();
    return loads.stream()
            .allMatch(other -> other.access().via() == null && other.access().isPlain())
        && loads.stream().map(Site::visibleSpan).distinct().count() > FEW_PLACES
        && !Sharing.isDeclared(load.variable());
  }

  /**
   * Whether a volatile read stands between a plainly indexed element and its use. That was the
   * idiom before fences: the read pins the compiler, and the dependency the processor.
   */
  public static boolean leansOnVolatileRead(Follow follow) {
    Access load = follow.load().access();
    return load.via() == null
        && load.target() instanceof ElementOf
        && follow.kind() != Kind.GUARD
        && follow.path().nodes().stream()
            .anyMatch(
                node ->
                    node.event() instanceof Access access
                        && access.mode().read() == Order.VOLATILE);
  }
}
