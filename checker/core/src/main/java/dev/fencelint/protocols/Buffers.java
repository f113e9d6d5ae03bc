package dev.fencelint.protocols;

import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.PathSegment;
import dev.fencelint.facts.Site;
import dev.fencelint.flow.Fact;
import dev.fencelint.flow.Graph;
import dev.fencelint.flow.Provenance;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.threads.Guards;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds where a thread-local buffer refuses a request, and what happens next. */
public final class Buffers {
  private final AccessIndex index;
  private final Guards guards;

  public Buffers(AccessIndex index, Guards guards) {
    this.index = index;
    this.guards = guards;
  }

  /** From each refusal that leads to no refill, to the shared update that serves the request. */
  public Stream<PathSegment> unrefilled(MethodFacts method) {
    List<Site> fields = method.sites().filter(this::isBufferField).toList();
    List<Site> refusals =
        fields.stream()
            .filter(bump -> bump.access().writes() && guards.isStep(bump))
            .flatMap(bump -> refusal(bump, fields).stream())
            .distinct()
            .toList();
    return refusals.stream()
        .filter(refusal -> refusals.stream().noneMatch(first -> followsRefill(refusal, first)))
        .filter(
            refusal ->
                refusal
                    .paths()
                    .find(
                        refusal.node(), node -> mayRefill(refusal.at(node), refusal), node -> false)
                    .isEmpty())
        .flatMap(
            refusal ->
                refusal
                    .paths()
                    .find(
                        refusal.node(),
                        node -> isShared(refusal.at(node)) && serves(refusal, node),
                        node -> false)
                    .map(path -> PathSegment.of(refusal, path))
                    .stream());
  }

  /** Whether a refusal is that of a buffer which an earlier one has just had refilled. */
  private boolean followsRefill(Site refusal, Site first) {
    Graph graph = refusal.graph();
    return graph
        .dominators(refusal.node())
        .anyMatch(node -> graph.precedes(first.node(), node) && mayRefill(refusal.at(node), first));
  }

  /** The other way out of the test of the buffer's fields that lets it advance. */
  private static Optional<Site> refusal(Site bump, List<Site> fields) {
    return bump.graph()
        .guards(bump.node())
        .filter(
            way ->
                fields.stream()
                    .anyMatch(
                        field ->
                            Provenance.inputs(Fact.at(way).test()).contains(field.node().result())))
        .findFirst()
        .map(way -> bump.at(way.sibling()));
  }

  /** An update that runs whether or not the buffer refuses is about something else. */
  private static boolean serves(Site refusal, Node update) {
    return refusal.paths().find(refusal.node().sibling(), Node::isExit, update::equals).isPresent();
  }

  private static boolean isShared(Site site) {
    return site.node().event() instanceof Access access && access.isUpdate() && !site.isPrivate();
  }

  /** Whether a store writes a constant that is not known to end the refusals. */
  private static boolean empties(Site store, Site refusal) {
    Value stored = store.access().stored();
    return stored instanceof Constant
        && store.siblings().stream()
            .noneMatch(
                load ->
                    Fact.at(refusal.node())
                        .given(load.result(), stored)
                        .equals(Optional.of(false)));
  }

  private boolean mayRefill(Site site, Site refusal) {
    Event event = site.node().event();
    if (event instanceof Call call) {
      return isBuffer(call.receiverType())
          || call.method().parameters().stream().anyMatch(this::isBuffer);
    }
    return event instanceof Access access
        && access.writes()
        && (isBuffer(access.type())
            || (isBufferField(site) && !guards.isStep(site) && !empties(site, refusal)));
  }

  private boolean isBufferField(Site site) {
    return site.access().target() instanceof FieldOf of && isBuffer(of.field().owner());
  }

  private boolean isBuffer(TypeRef type) {
    return !type.isPlatform()
        && index
            .linker()
            .program()
            .type(type)
            .filter(info -> info.annotations().contains("ThreadLocalBuffer"))
            .isPresent();
  }
}
