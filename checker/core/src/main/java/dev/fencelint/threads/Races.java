package dev.fencelint.threads;

import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.facts.Variable;
import dev.fencelint.flow.Fact;
import dev.fencelint.flow.Graph;
import dev.fencelint.flow.Provenance;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeInfo;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Result;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the accesses to plain fields that threads in view are sure to make at the same time. */
public final class Races {
  private static final Set<String> SHARED_CLASS = Set.of("ThreadSafe", "Immutable");

  private final AccessIndex index;
  private final Threads threads;
  private final Roots roots;
  private final Guards guards;
  private final Callers callers;
  private final Confinement confinement;
  private final Map<Site, Optional<Race>> races = new HashMap<>();
  private final Map<Variable, List<Site>> sitesInRoots = new HashMap<>();

  public Races(
      AccessIndex index,
      Threads threads,
      Roots roots,
      Confinement confinement,
      Guards guards,
      Callers callers) {
    this.callers = callers;
    this.guards = guards;
    this.index = index;
    this.threads = threads;
    this.roots = roots;
    this.confinement = confinement;
  }

  /** A race in which an access takes part. */
  public Optional<Race> of(Site site) {
    Optional<Race> known = races.get(site);
    if (known == null) {
      Variable variable = site.variable();
      boolean reads = site.access().reads();
      Stream<Site> others =
          roots.of(site.method()).isPresent() || isDeclaredThreadSafe(variable)
              ? (reads ? index.writers(variable) : index.readers(variable))
              : inRoots(variable).filter(it -> reads ? it.access().writes() : it.access().reads());
      known =
          others
              .flatMap(other -> (reads ? between(other, site) : between(site, other)).stream())
              .findFirst();
      races.put(site, known);
    }
    return known;
  }

  private Stream<Site> inRoots(Variable variable) {
    List<Site> known = sitesInRoots.get(variable);
    if (known == null) {
      known =
          index.sites(variable).stream()
              .filter(site -> roots.of(site.method()).isPresent() && !site.isPrivate())
              .toList();
      sitesInRoots.put(variable, known);
    }
    return known.stream();
  }

  public Optional<Race> between(Site write, Site read) {
    List<Root> inView =
        Stream.of(write, read).flatMap(site -> roots.of(site.method()).stream()).toList();
    boolean areConcurrent =
        switch (inView.size()) {
          case 0 ->
              isDeclaredThreadSafe(write.variable())
                  && isCalledFromOutside(write)
                  && isCalledFromOutside(read);
          case 1 ->
              roots.of(write.method()).isPresent()
                  ? meets(write, read, inView.get(0))
                  : meets(read, write, inView.get(0));
          default -> runSideBySide(write, read, inView.get(0), inView.get(1));
        };
    return areConcurrent
            && threads.mayRace(write, read)
            && !Nudges.mayOrder(write, read)
            && !confinement.isConfined(read)
            && !callers.areSettingUp(write)
            && !callers.mayLockBoth(write, read)
        ? Optional.of(new Race(write, read, inView))
        : Optional.empty();
  }

  public static boolean isThreadSafe(TypeInfo type) {
    return !Collections.disjoint(type.annotations(), SHARED_CLASS);
  }

  /**
   * A thread-safe class that writes a field in its tasks confines it to the executor that runs
   * them.
   */
  boolean isDeclaredThreadSafe(Variable variable) {
    // What an immutable class writes later, and is no cache, still belongs to its making.
    return variable
            .field()
            .flatMap(field -> index.linker().program().type(field.owner()))
            .filter(Races::isThreadSafe)
            .filter(
                type ->
                    type.annotations().contains("ThreadSafe")
                        || index.writers(variable).allMatch(guards::isLazyStore))
            .isPresent()
        && index
            .writers(variable)
            .allMatch(
                store ->
                    !store.method().method().isLambda()
                        && store
                            .method()
                            .method()
                            .owner()
                            .equals(variable.field().orElseThrow().owner())
                        && roots.of(store.method()).isEmpty());
  }

  /** Whether an access in a root and one outside all roots run at the same time. */
  private boolean meets(Site inside, Site outside, Root root) {
    Optional<Node> start =
        outside
            .method()
            .calls(Role.START::equals)
            .filter(node -> node.span().equals(root.start()))
            .findFirst();
    // What a method reads before it starts a task may meet the task of an earlier call.
    if (start
        .filter(node -> outside.node().writes() || outside.node().id() > node.id())
        .isPresent()) {
      return Instances.isOfSameObject(inside, outside) && followsAtOnce(outside, start.get());
    } else if (!Instances.isOwn(inside)
        || Instances.capturedBy(inside) != null
        || !isCalledFromOutside(outside)
        || isAlsoRunBy(inside.method(), outside)
        || callers.areOnlyTests(outside)
        || Instances.isOfOtherInstance(inside, outside)) {
      return false;
    } else if (outside.access().writes()) {
      // Other writes may set things up before the start.
      return isStopFlag(inside, outside)
          || (!root.isAwaited()
              && repeats(inside, root)
              && inside.method().file().equals(outside.method().file())
              && !runs(inside.method(), outside.method().method())
              && (root.starter().isInitializer() || isLiveState(outside) || outside.isLocked()));
    }
    // Whoever holds a task or a thread can wait for it before asking for its result.
    boolean isTaskItself =
        !root.entry().isLambda()
            && root.entry().owner().equals(outside.method().method().owner())
            && !root.starter().owner().equals(root.entry().owner());
    return !root.isAwaited()
        && !isTaskItself
        && root.start().file().equals(outside.method().file())
        && !isThread(outside)
        && (root.isPeriodic() || hasLoop(inside.method()) || !canBeAwaited(outside))
        && (root.kind() != Root.Kind.GIVEN
            || root.isPeriodic()
            || outside.method().method().is(Trait.EXPORTED));
  }

  private boolean runSideBySide(Site write, Site read, Root writer, Root reader) {
    boolean areApart =
        writer.executor().equals(reader.executor())
            ? writer.kind() == Root.Kind.POOL
            : writer.kind() != Root.Kind.GIVEN && reader.kind() != Root.Kind.GIVEN;
    if (writer.equals(reader)
        || !areApart
        || !Instances.isOwn(write)
        || !Instances.isOwn(read)
        || !Objects.equals(Instances.capturedBy(write), Instances.capturedBy(read))) {
      return false;
    }
    return writer.starter().equals(reader.starter())
        ? areStartedTogether(writer, reader)
        : !writer.isAwaited()
            && !reader.isAwaited()
            && repeats(write, writer)
            && repeats(read, reader);
  }

  /** Whether one path starts both, with no wait in between. */
  private boolean areStartedTogether(Root a, Root b) {
    return index
        .linker()
        .program()
        .body(a.starter())
        .filter(
            body -> {
              Graph graph = new Graph(body.nodes());
              List<Node> starts =
                  body.nodes().stream()
                      .filter(
                          node ->
                              node.role() == Role.START
                                  && (node.span().equals(a.start())
                                      || node.span().equals(b.start())))
                      .toList();
              return starts.size() == 2
                  && graph.precedes(starts.get(0), starts.get(1))
                  && graph.between(starts.get(0), starts.get(1)).noneMatch(Nudges::mayWait);
            })
        .isPresent();
  }

  private static boolean followsAtOnce(Site site, Node start) {
    return start.id() < site.node().id()
        && site.graph().reaches(start, site.node())
        && site.graph()
            .between(start, site.node())
            .filter(
                node ->
                    site.graph().reaches(node, site.node())
                        && !(site.node().reads() && node.role().receives()))
            .noneMatch(Nudges::mayWait);
  }

  /** Whether a constant is stored on which a loop of the root ends. */
  private static boolean isStopFlag(Site read, Site write) {
    Graph graph = read.graph();
    Value stored = write.access().stored();
    return graph
        .loopsAround(read.node())
        .map(graph::loop)
        .anyMatch(
            loop ->
                graph.waysOn(read.node()).stream()
                    .anyMatch(
                        way ->
                            !loop.contains(way)
                                && loop.contains(way.sibling())
                                && (Fact.at(way).given(read.node().result(), stored).orElse(false)
                                    || (stored instanceof FinalField
                                        && Fact.at(way)
                                            .comparedWith(read.node().result())
                                            .isPresent()))));
  }

  private static boolean repeats(Site site, Root root) {
    return root.isPeriodic() || site.graph().isInLoop(site.node());
  }

  private static boolean hasLoop(MethodFacts method) {
    return method.graph().nodes().stream()
        .anyMatch(
            node ->
                (node.role().blocks()
                        || node.role() == Role.PAUSE
                        || (node.reads() && !node.access().isPlain()))
                    && method.graph().isInLoop(node));
  }

  private boolean canBeAwaited(Site site) {
    return index.fileOf(site.method()).unit().bodies().stream()
        .flatMap(body -> body.nodes().stream())
        .anyMatch(node -> node.role().blocks());
  }

  private boolean isThread(Site site) {
    return index
        .linker()
        .program()
        .isSubtype(site.method().method().owner(), new TypeRef("java.lang.Thread"));
  }

  /** A method that the root calls itself may be public for no other thread's sake. */
  private static boolean isAlsoRunBy(MethodFacts root, Site site) {
    MethodRef method = site.method().method();
    return (site.access().reads() && runs(root, method))
        || (!root.method().owner().equals(method.owner()) && isHook(root, method));
  }

  /** Whether a method overrides one that a root calls on its own object. */
  private static boolean isHook(MethodFacts root, MethodRef method) {
    return root.graph().nodes().stream()
        .anyMatch(
            node ->
                node.event() instanceof Call call
                    && call.receiver().equals(Value.THIS)
                    && call.method().hasSignatureOf(method));
  }

  private static boolean runs(MethodFacts root, MethodRef method) {
    return root.graph().nodes().stream()
        .anyMatch(
            node ->
                node.frame().method().equals(method)
                    || (node.event() instanceof Call call && call.method().equals(method)));
  }

  private static boolean isCalledFromOutside(Site site) {
    return site.method().hasUnseenCallers()
        && !site.method().isConstructing()
        && Instances.isOwn(site);
  }

  /** A number that is neither given by the caller nor fetched from elsewhere is no setting. */
  private static boolean isLiveState(Site write) {
    return write.access().type().isPrimitive()
        && !write.access().stored().mentions(Value.UNKNOWN)
        && Provenance.inputs(write.access().stored()).stream()
            .allMatch(
                input ->
                    input instanceof Result result
                        && (result.node().role() == Role.PURE || write.samePlace(result.node())));
  }
}
