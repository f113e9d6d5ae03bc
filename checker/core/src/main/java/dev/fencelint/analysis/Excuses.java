package dev.fencelint.analysis;

import dev.fencelint.ir.Event;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Result;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells why an access that holds no lock itself may still be covered by its writers' lock. */
final class Excuses {
  private static final Pattern TAKES = Pattern.compile("(remove|poll|pop)([A-Z].*)?");

  private final Map<FileFacts, Set<Span>> started = new HashMap<>();

  boolean cover(Site site) {
    return site.isLocked() || isForeign(site) || isInClosure(site) || isOfTakenObject(site);
  }

  /** A lock speaks against the accesses of its own class that lack it, and against no others. */
  private static boolean isForeign(Site site) {
    return !site.node().frame().file().equals(site.graph().entry().frame().file())
        && !site.access().target().holder().equals(Value.THIS);
  }

  /** A closure that is not handed to another thread runs under whichever locks its caller holds. */
  private boolean isInClosure(Site site) {
    MethodFacts method = site.method();
    return method.method().isLambda()
        ? !startedIn(method.file()).contains(site.graph().entry().span())
        : method.file().unit().isReferenced(method.method())
            && !method.method().is(Trait.EXPORTED)
            && startedIn(method.file()).isEmpty();
  }

  private Set<Span> startedIn(FileFacts file) {
    return started.computeIfAbsent(file, Excuses::startedClosures);
  }

  private static Set<Span> startedClosures(FileFacts file) {
    return file
        .methodsReaching(vertex -> vertex.outline.calls.stream().anyMatch(Excuses::mayStart))
        .stream()
        .flatMap(method -> method.graph().nodes().stream())
        .flatMap(
            node ->
                node.event() instanceof Call call && mayStart(call)
                    ? call.arguments().stream()
                    : Stream.empty())
        .flatMap(
            argument ->
                argument instanceof Result made
                        && made.node().event() instanceof New closure
                        && closure.type().equals(TypeRef.UNKNOWN)
                    ? Stream.of(made.node().span())
                    : Stream.empty())
        .collect(Collectors.toSet());
  }

  private static boolean mayStart(Call call) {
    return call.role() == Role.WAKE || call.method().owner().name().equals("java.lang.Thread");
  }

  /** An object that was taken out of a collection or a field under a lock is the taker's alone. */
  private static boolean isOfTakenObject(Site site) {
    return Graph.origins(site.access().target().holder()).stream()
        .anyMatch(origin -> origin instanceof Result result && takes(site.at(result.node())));
  }

  private static boolean takes(Site source) {
    Event event = source.node().event();
    return source.isLocked()
        && (event instanceof Call call
            ? TAKES.matcher(call.method().name()).matches()
            : event instanceof Access
                && source.siblings().stream()
                    .anyMatch(
                        node ->
                            node.access().writes()
                                && source.samePlace(node)
                                && source.graph().precedes(source.node(), node)
                                && source.at(node).isLocked()));
  }
}
