package dev.fencelint.protocols;

import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.PathSegment;
import dev.fencelint.facts.Site;
import dev.fencelint.flow.Fact;
import dev.fencelint.flow.Provenance;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Body;
import dev.fencelint.ir.Event;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.threads.Guards;
import dev.fencelint.threads.Root;
import dev.fencelint.threads.Roots;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds new objects that go into a concurrent collection, or to a new thread, before one of their
 * fields is first written.
 */
public final class SentObjects {
  private final AccessIndex index;
  private final Roots roots;
  private final Guards guards;

  public SentObjects(AccessIndex index, Roots roots, Guards guards) {
    this.index = index;
    this.roots = roots;
    this.guards = guards;
  }

  public Stream<LateWrites.LateWrite> lateWritesIn(MethodFacts method) {
    return method
        .calls(Role::adds)
        .map(node -> new Site(method, node))
        .filter(send -> send.variable().field().isPresent() && !isInOwnObject(send))
        .flatMap(SentObjects::writesAfter)
        .flatMap(
            writer ->
                reader(writer).map(reader -> new LateWrites.LateWrite(writer, reader)).stream());
  }

  /** The collection of an object that the method has just made has no takers yet. */
  private static boolean isInOwnObject(Site send) {
    return send.root() instanceof Result && send.method().isNew(send.root());
  }

  /** The fields that a constructor first writes after it has started a thread that reads them. */
  public Stream<LateWrites.LateWrite> afterStartIn(MethodFacts method) {
    return method
        .calls(Role.START::equals)
        .filter(start -> method.isConstructing() && method.escapesOf(Value.THIS).contains(start))
        .flatMap(
            start ->
                LateWrites.firstPlainWrites(
                    new Site(method, start), method.accessesThrough(Value.THIS).stream()))
        .flatMap(
            writer ->
                startedReader(writer)
                    .map(reader -> new LateWrites.LateWrite(writer, reader))
                    .stream());
  }

  private Optional<PathSegment> startedReader(PathSegment writer) {
    Site write = writer.to();
    return index
        .readers(write.variable())
        .filter(
            read ->
                read.root().equals(Value.THIS)
                    && !read.sharesLockWith(write)
                    && guards.setWays(read).isEmpty())
        .filter(
            read ->
                rootsOf(read, writer.from())
                    .anyMatch(
                        root ->
                            root.start().equals(writer.from().node().span())
                                && root.kind() != Root.Kind.GIVEN))
        .flatMap(
            read ->
                PathSegment.between(
                    read.method().entry(),
                    read,
                    node -> mayWait(read.at(node)) || node.role().blocks())
                    .stream())
        .findFirst();
  }

  /**
   * The root of a read's method, and those of the starter's class whose first call is of a method
   * that it overrides.
   */
  private Stream<Root> rootsOf(Site read, Site start) {
    MethodRef hook = read.method().method();
    Stream<MethodRef> callers =
        index.linker().program().unit(start.node().frame().method().owner()).stream()
            .flatMap(unit -> unit.bodies().stream())
            .filter(
                body ->
                    body.nodes().stream()
                        .map(Node::event)
                        .filter(Call.class::isInstance)
                        .limit(1)
                        .anyMatch(call -> ((Call) call).method().hasSignatureOf(hook)))
            .map(Body::method);
    return Stream.concat(
        roots.of(read.method()).stream(), callers.flatMap(caller -> roots.of(caller).stream()));
  }

  private static Stream<PathSegment> writesAfter(Site send) {
    MethodFacts method = send.method();
    return LateWrites.firstPlainWrites(
        send,
        ((Call) send.node().event())
            .arguments().stream()
                .distinct()
                .filter(method::isNew)
                .flatMap(sent -> method.accessesThrough(sent).stream()));
  }

  /**
   * A taker that reads the field, with no wait, lock, atomic read or test that could make it safe.
   */
  private Optional<PathSegment> reader(PathSegment writer) {
    Site write = writer.to();
    Stream<Site> byTakers =
        index
            .calls(writer.from().variable(), Role::receives)
            .flatMap(
                take ->
                    take.method().accessesTo(write.variable()).stream()
                        .filter(Node::reads)
                        .map(take::at));
    return Stream.concat(index.readers(write.variable()), byTakers)
        .filter(
            read ->
                guards.setWays(read).stream()
                        .noneMatch(
                            way ->
                                !read.access().type().isPrimitive()
                                    || Fact.at(way).comparedWith(read.node().result()).isPresent())
                    && !read.sharesLockWith(write))
        .flatMap(
            read ->
                Provenance.origins(read.access().target().holder()).stream()
                    .flatMap(origin -> receipt(origin).map(read::at).stream())
                    .filter(
                        take ->
                            take.variable().equals(writer.from().variable())
                                && !take.sharesLockWith(write))
                    .flatMap(
                        take ->
                            PathSegment.between(take, read, node -> mayWait(read.at(node)))
                                .stream()))
        .findFirst();
  }

  private static boolean mayWait(Site site) {
    Event event = site.node().event();
    return site.method().synchronizes(site.node())
        || (event instanceof Access access && access.mode().read().acquires())
        || (event instanceof Call call
            && call.role() == Role.NONE
            && !call.method().owner().isPlatform());
  }

  /**
   * The call on a concurrent collection that gave a value, or the view or iterator that it came
   * from.
   */
  private static Optional<Node> receipt(Value value) {
    Value source = value;
    while (source instanceof Result result && result.node().event() instanceof Call call) {
      if (call.role().receives()
          && !(call.receiver() instanceof Result view && view.node().role().receives())) {
        return Optional.of(result.node());
      } else if (call.role() != Role.FETCH && !call.role().receives()) {
        break;
      }
      source = call.receiver();
    }
    return Optional.empty();
  }
}
