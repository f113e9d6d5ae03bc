package dev.fencelint.analysis;

import dev.fencelint.ir.Event;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Value.Result;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds new objects that go into a concurrent collection before one of their fields is first
 * written.
 */
public final class SentObjects {
  private final View view;

  SentObjects(View view) {
    this.view = view;
  }

  public Stream<LateWrites.LateWrite> lateWritesIn(MethodFacts method) {
    return method
        .calls(Role.SEND::equals)
        .map(node -> new Site(method, node))
        .filter(send -> send.variable().field().isPresent())
        .flatMap(SentObjects::writesAfter)
        .flatMap(
            writer ->
                reader(writer).map(reader -> new LateWrites.LateWrite(writer, reader)).stream());
  }

  private static Stream<Leg> writesAfter(Site send) {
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
  private Optional<Leg> reader(Leg writer) {
    Site write = writer.to();
    return view.readers(write.variable())
        .filter(
            read ->
                view.guards().setWays(read).stream()
                        .noneMatch(
                            way ->
                                !read.access().type().isPrimitive()
                                    || Fact.at(way).comparedWith(read.node().result()).isPresent())
                    && !read.sharesLockWith(write))
        .flatMap(
            read ->
                Graph.origins(read.access().target().holder()).stream()
                    .flatMap(
                        origin ->
                            origin instanceof Result taken
                                    && taken.node().event() instanceof Call call
                                    && (call.role() == Role.RECEIVE || call.role() == Role.AWAIT)
                                ? Stream.of(read.at(taken.node()))
                                : Stream.empty())
                    .filter(
                        take ->
                            take.variable().equals(writer.from().variable())
                                && !take.sharesLockWith(write))
                    .flatMap(
                        take -> Leg.between(take, read, node -> mayWait(read.at(node))).stream()))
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
}
