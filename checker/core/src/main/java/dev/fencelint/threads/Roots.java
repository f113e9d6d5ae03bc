package dev.fencelint.threads;

import dev.fencelint.facts.MethodFacts;
import dev.fencelint.ir.Body;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Unit;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.link.FieldValues;
import dev.fencelint.link.Linker;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Stream;

/** Finds the methods that started threads and executors run. It needs no graphs. */
public final class Roots {
  private static final TypeRef THREAD = new TypeRef("java.lang.Thread");
  private static final TypeRef POOL = new TypeRef("java.util.concurrent.ThreadPoolExecutor");

  /** The methods by which the JDK runs an object. */
  private static final Set<String> TASK_METHODS = Set.of("run", "call");

  private final Program program;
  private final FieldValues fields;
  private final Map<Unit, Map<MethodRef, Root>> byFile = new HashMap<>();
  private final Map<MethodFacts, Optional<Root>> byHelper = new WeakHashMap<>();
  private final Map<MethodRef, Optional<Root>> byEntry = new HashMap<>();

  public Roots(Linker linker) {
    this.program = linker.program();
    this.fields = linker.fieldValues();
  }

  /** The root that a graph runs under: its own method, or that of all the callers of a helper. */
  public Optional<Root> of(MethodFacts method) {
    if (method.callers().isEmpty()) {
      return of(method.method());
    }
    Optional<Root> known = byHelper.get(method);
    if (known == null) {
      List<Optional<Root>> callers =
          method.callers().stream().map(call -> of(call.method())).distinct().toList();
      known = callers.size() == 1 ? callers.get(0) : Optional.empty();
      byHelper.put(method, known);
    }
    return known;
  }

  public Optional<Root> of(MethodRef entry) {
    return entry.isLambda() || isTaskMethod(entry)
        ? byEntry.computeIfAbsent(entry, this::find)
        : Optional.empty();
  }

  private Optional<Root> find(MethodRef entry) {
    TypeRef owner = entry.owner();
    Stream<Unit> others =
        entry.isLambda() || program.type(owner).filter(type -> !type.is(Trait.PRIVATE)).isEmpty()
            ? Stream.empty()
            : Stream.of(owner)
                .flatMap(type -> program.filesMentioning(type, type.simpleName(), true).stream());
    return Stream.concat(program.unit(owner).stream(), others)
        .flatMap(
            unit -> Stream.ofNullable(byFile.computeIfAbsent(unit, this::startedIn).get(entry)))
        .findFirst()
        .or(() -> ofThreadClass(entry));
  }

  /** A class extends Thread to be started, and whoever starts it can join it. */
  private Optional<Root> ofThreadClass(MethodRef entry) {
    return entry.name().equals("run") && program.isSubtype(entry.owner(), THREAD)
        ? program
            .body(entry)
            .map(
                body ->
                    new Root(
                        entry, Root.Kind.THREAD, entry, body.declaration(), entry, false, true))
        : Optional.empty();
  }

  private Map<MethodRef, Root> startedIn(Unit unit) {
    Map<MethodRef, Root> roots = new HashMap<>();
    for (Body body : unit.bodies()) {
      for (Node node : body.hasSource() ? body.nodes() : List.<Node>of()) {
        if (node.event() instanceof Call call && call.role() == Role.START) {
          addRoots(body, node, call, roots);
        }
      }
    }
    return roots;
  }

  private void addRoots(Body body, Node start, Call call, Map<MethodRef, Root> roots) {
    String owner = call.method().owner().simpleName();
    boolean isStage = owner.startsWith("Complet") && !owner.equals("CompletionService");
    boolean isLaterStage = isStage && !call.method().is(Trait.STATIC);
    // A forked task is joined, and a stage of a future that may be complete already runs at once.
    if (owner.equals("ForkJoinTask") || (isLaterStage && !runsElsewhere(call.receiver()))) {
      return;
    }
    boolean isThread =
        call.method().owner().packageName().equals("java.lang")
            || program.isSubtype(call.receiverType(), THREAD);
    Value executor =
        (!isStage || isLaterStage)
            ? call.receiver()
            : call.arguments().size() > 1 ? call.arguments().get(1) : Value.NULL;
    Root.Kind kind =
        owner.equals("Runtime")
            ? Root.Kind.AT_EXIT
            : isThread
                ? Root.Kind.THREAD
                : owner.equals("Timer") ? Root.Kind.SERIAL : kindOf(executor);
    if (kind == Root.Kind.GIVEN && !call.receiverType().isPlatform()) {
      return;
    }
    FieldRef held = FieldValues.fieldOf(executor);
    boolean isPeriodic =
        call.method().name().contains("Fixed")
            || (owner.equals("Timer") && call.arguments().size() == 3);
    boolean isAwaited =
        body.nodes().stream()
            .skip(start.id())
            .anyMatch(
                node ->
                    node.role().receives()
                        || (!isPeriodic && node.event().operands().contains(start.result())));
    (isThread ? call.operands().stream() : call.arguments().stream().limit(1))
        .flatMap(task -> entries(task, body.method().owner(), new HashSet<>()))
        .forEach(
            entry ->
                roots.putIfAbsent(
                    entry,
                    new Root(
                        entry,
                        kind,
                        body.method(),
                        start.span(),
                        isThread ? entry : held != null ? held : executor,
                        isPeriodic,
                        isAwaited)));
  }

  /** Whether a future's chain of stages goes back to one that was given to an executor. */
  private static boolean runsElsewhere(Value future) {
    return future instanceof Result stage
        && stage.node().event() instanceof Call call
        && call.role() == Role.START
        && (call.method().name().endsWith("Async") || runsElsewhere(call.receiver()));
  }

  private Root.Kind kindOf(Value executor) {
    List<Root.Kind> kinds =
        executor.equals(Value.NULL)
            ? List.of(Root.Kind.POOL)
            : fields.behind(executor).stream().map(this::kindMadeBy).distinct().toList();
    return kinds.size() == 1 ? kinds.get(0) : Root.Kind.GIVEN;
  }

  private Root.Kind kindMadeBy(Value executor) {
    if (!(executor instanceof Result made)) {
      return Root.Kind.GIVEN;
    }
    boolean isPool =
        made.node().role() == Role.THREAD_POOL
            || program.isSubtype(FieldValues.classOf(made), POOL);
    boolean hasOneThread = madeFrom(made.node()).limit(1).anyMatch(Value.ONE::equals);
    return made.node().role() == Role.SERIAL_EXECUTOR || (isPool && hasOneThread)
        ? Root.Kind.SERIAL
        : isPool ? Root.Kind.POOL : Root.Kind.GIVEN;
  }

  /** The methods that running a task, or a thread, enters. */
  private Stream<MethodRef> entries(Value task, TypeRef self, Set<Value> seen) {
    FieldRef field = FieldValues.fieldOf(task);
    TypeRef owner = field == null ? self : field.owner();
    return fields.behind(task).stream()
        .filter(seen::add)
        .flatMap(
            origin -> {
              if (origin.equals(Value.THIS)) {
                return taskMethods(owner);
              }
              if (!(origin instanceof Result made)) {
                return Stream.empty();
              } else if (made.node().event() instanceof New closure && closure.lambda() != null) {
                return Stream.of(closure.lambda());
              }
              TypeRef type = FieldValues.classOf(made);
              boolean wraps =
                  type.isPlatform() && (type.equals(THREAD) || made.node().event() instanceof New);
              return wraps
                  ? madeFrom(made.node()).flatMap(inner -> entries(inner, owner, seen))
                  : made.node().event() instanceof New ? taskMethods(type) : Stream.empty();
            });
  }

  private Stream<MethodRef> taskMethods(TypeRef type) {
    return program.lineage(type).stream()
        .filter(info -> !info.type().isPlatform())
        .flatMap(info -> info.methods().stream())
        .filter(Roots::isTaskMethod)
        .limit(1);
  }

  static boolean isTaskMethod(MethodRef method) {
    return method.parameters().isEmpty() && TASK_METHODS.contains(method.name());
  }

  /** The arguments of a factory's call, or of the constructor that follows an allocation. */
  private static Stream<Value> madeFrom(Node made) {
    Set<Node> seen = new HashSet<>(List.of(made));
    Deque<Node> pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      Node node = pending.remove();
      if (node.event() instanceof Call call
          && (node.equals(made) || call.receiver().equals(made.result()))) {
        return call.arguments().stream();
      }
      node.successors().stream().filter(seen::add).forEach(pending::add);
    }
    return Stream.empty();
  }
}
