package dev.fencelint.threads;

import dev.fencelint.facts.Site;
import dev.fencelint.flow.Graph;
import dev.fencelint.ir.Body;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Monitor;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Unit;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells how the compilation itself uses a method that code out of view could call too. What all its
 * calls have in common is taken to be the method's contract.
 *
 * <p>That excuses a public or protected method only if one of the calls is in its own file. A build
 * that compiles the file alone must not get a finding that the whole build lacks.
 */
public final class Callers {
  /** A method that more files name is for general use. */
  private static final int MOST_FILES = 24;

  private static final int MOST_CALLS = 3;

  private record Use(Body caller, Node call) {}

  private final Program program;
  private final Map<MethodRef, List<Use>> uses = new HashMap<>();

  public Callers(Program program) {
    this.program = program;
  }

  /** Whether every call of the method of an access is made under some lock. */
  public boolean holdLockAround(Site site) {
    return areAllLocked(site.method().method(), MOST_CALLS);
  }

  /** Whether both accesses are under a lock, and at least one leaves that to its callers. */
  public boolean mayLockBoth(Site first, Site second) {
    return !(first.isLocked() && second.isLocked())
        && (first.isLocked() || holdLockAround(first))
        && (second.isLocked() || holdLockAround(second));
  }

  /**
   * Whether an access to the receiver is made only by code that is still setting that object up.
   */
  public boolean areSettingUp(Site site) {
    MethodRef method = site.method().method();
    return site.root().equals(Value.THIS)
        && hasOwnCall(method)
        && of(method).stream().allMatch(use -> followsCreation(use, method.owner()));
  }

  /** Whether the compilation itself calls the method of an access. */
  public boolean areInView(Site site) {
    MethodRef method = site.method().method();
    return program.unit(method.owner()).filter(home -> home.callsOf(method) > 0).isPresent()
        || !of(method).isEmpty();
  }

  /** Whether they are in view, and none merely passes on a call from outside. */
  public boolean areDrivenInView(Site site) {
    return hasOwnCall(site.method().method())
        && of(site.method().method()).stream()
            .map(use -> use.caller().method())
            .allMatch(
                caller -> caller.is(Trait.STATIC) || caller.isInitializer() || hasOwnCall(caller));
  }

  /** Whether a short chain of calls leads to an access from a task or a lambda. */
  public boolean includeTask(Site site) {
    Set<MethodRef> seen = new HashSet<>();
    List<MethodRef> level = List.of(site.method().method());
    for (int depth = 0; !level.isEmpty(); depth++) {
      if (level.stream().anyMatch(method -> method.isLambda() || Roots.isTaskMethod(method))) {
        return true;
      }
      level =
          depth == MOST_CALLS
              ? List.of()
              : level.stream()
                  .flatMap(method -> of(method).stream())
                  .map(use -> use.caller().method())
                  .filter(seen::add)
                  .toList();
    }
    return false;
  }

  /** Whether a class with public methods keeps this one to its package, where nothing calls it. */
  public boolean areOnlyTests(Site site) {
    MethodRef method = site.method().method();
    return method.annotations().contains("VisibleForTesting")
        || (!method.is(Trait.EXPORTED)
            && site.method().hasUnseenCallers()
            && program
                .type(method.owner())
                .filter(
                    type ->
                        type.is(Trait.EXPORTED)
                            && type.methods().stream()
                                .anyMatch(
                                    other -> other.is(Trait.EXPORTED) && !other.isConstructor()))
                .isPresent()
            && program.filesMentioning(method.owner(), method.name(), false).stream()
                .allMatch(
                    unit -> unit.types().contains(method.owner()) && unit.callsOf(method) == 0));
  }

  /**
   * A public method is there for any caller. A file's other methods may leave the lock to their
   * callers in turn.
   */
  private boolean areAllLocked(MethodRef method, int levels) {
    List<Use> all = levels == 0 ? List.of() : of(method);
    boolean isPublic = method.is(Trait.EXPORTED) && !method.is(Trait.PROTECTED);
    return !all.isEmpty()
        && !isPublic
        && (!method.is(Trait.EXPORTED) || hasOwnCall(method))
        && all.stream()
            .allMatch(
                use ->
                    isLocked(use)
                        || (!isFromOtherFile(use, method)
                            && areAllLocked(use.caller().method(), levels - 1)));
  }

  private boolean hasOwnCall(MethodRef method) {
    return of(method).stream().anyMatch(use -> !isFromOtherFile(use, method));
  }

  private boolean isFromOtherFile(Use use, MethodRef method) {
    return !program.unit(use.caller().method().owner()).equals(program.unit(method.owner()));
  }

  private static boolean isLocked(Use use) {
    Graph graph = new Graph(use.caller().nodes());
    return graph.dominators(use.call()).mapToInt(Callers::lockStep).sum() > 0
        || graph.before(use.call()).anyMatch(node -> node.role() == Role.HOLDS_LOCK);
  }

  private static int lockStep(Node node) {
    if (node.event() instanceof Monitor monitor) {
      return monitor.enters() ? 1 : -1;
    }
    return node.role().takesLock() ? 1 : node.role() == Role.UNLOCK ? -1 : 0;
  }

  /** Whether the caller has made such an object, and can have set no other thread going since. */
  private boolean followsCreation(Use use, TypeRef type) {
    Graph graph = new Graph(use.caller().nodes());
    Value receiver = ((Call) use.call().event()).receiver();
    Node made =
        use.caller().method().isInitializer() && receiver.equals(Value.THIS)
            ? graph.entry()
            : graph
                .dominators(use.call())
                .filter(node -> creates(node, type) || isFactory(node, receiver, type))
                .findFirst()
                .orElse(null);
    return made != null
        && Stream.concat(Stream.of(made), graph.between(made, use.call()))
            .noneMatch(node -> mayShare(node, MOST_CALLS) || isGivenAway(receiver, node));
  }

  private boolean mayShare(Node node, int levels) {
    return node.role().sends()
        || node.role() == Role.PAUSE
        || (levels > 0
            && bodyOf(node).stream()
                .flatMap(body -> body.nodes().stream())
                .anyMatch(inner -> mayShare(inner, levels - 1)));
  }

  private boolean isGivenAway(Value object, Node node) {
    return node.event() instanceof Call call
        && call.arguments().contains(object)
        && bodyOf(node).isEmpty();
  }

  private Optional<Body> bodyOf(Node node) {
    return node.event() instanceof Call call && !call.method().owner().isPlatform()
        ? program.body(call.method())
        : Optional.empty();
  }

  private boolean creates(Node node, TypeRef type) {
    return node.event() instanceof New made && program.isSubtype(made.type(), type);
  }

  private boolean isFactory(Node node, Value object, TypeRef type) {
    return object instanceof Result result
        && result.node().equals(node)
        && bodyOf(node).stream()
            .flatMap(body -> body.nodes().stream())
            .anyMatch(inner -> creates(inner, type));
  }

  private List<Use> of(MethodRef method) {
    return uses.computeIfAbsent(method, this::find);
  }

  private List<Use> find(MethodRef method) {
    boolean exported = method.is(Trait.EXPORTED);
    Set<Unit> files = new LinkedHashSet<>(program.unit(method.owner()).stream().toList());
    for (TypeRef owner : method.is(Trait.PRIVATE) ? List.<TypeRef>of() : declaring(method)) {
      if (program.countMentioning(owner, method.name(), exported) > MOST_FILES) {
        return List.of();
      }
      files.addAll(program.filesMentioning(owner, method.name(), exported));
    }
    List<Use> found = new ArrayList<>();
    for (Unit file : files) {
      for (Body body : file.bodies()) {
        for (Node node : body.method().equals(method) ? List.<Node>of() : body.nodes()) {
          if (node.event() instanceof Call call && mayRun(call, method)) {
            found.add(new Use(body, node));
          }
        }
      }
    }
    return found;
  }

  /** Its class, and those of the project's supertypes through which it can be called. */
  private List<TypeRef> declaring(MethodRef method) {
    return program.supertypes(method.owner()).stream()
        .filter(
            type ->
                type.equals(method.owner())
                    || (!type.isPlatform()
                        && !method.isInitializer()
                        && program.type(type).stream()
                            .flatMap(info -> info.methods().stream())
                            .anyMatch(method::hasSignatureOf)))
        .toList();
  }

  private boolean mayRun(Call call, MethodRef method) {
    return call.method().equals(method)
        || (call.virtual()
            && call.method().hasSignatureOf(method)
            && program.isSubtype(method.owner(), call.receiverType()));
  }
}
