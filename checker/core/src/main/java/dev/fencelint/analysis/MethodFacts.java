package dev.fencelint.analysis;

import dev.fencelint.ir.Event;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Assume;
import dev.fencelint.ir.Event.Branch;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Fence;
import dev.fencelint.ir.Event.Merge;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One entry point of a file, with its callees inlined, and what is known at each of its nodes. */
public final class MethodFacts {
  private static final Set<String> CONSTRUCTING =
      Set.of(
          MethodRef.CONSTRUCTOR,
          MethodRef.FIELD_INITIALIZER,
          "readObject",
          "readExternal",
          "readResolve");

  private final FileFacts file;
  private final Graph graph;
  private final List<Node> accesses;
  private final List<Node> fences;
  private final List<Node> roleCalls;
  private final Variables variables;
  private final Map<Variable, List<Node>> accessesTo = new HashMap<>();
  private final @Nullable Boolean[] privacy;

  /**
   * For a helper that was too large or recursive to inline: the calls that give its context. They
   * never lead back to it.
   */
  private List<Site> calls = List.of();

  private boolean isCalled;
  private @Nullable Paths paths;
  private @Nullable Freshness freshness;
  private @Nullable Locks locks;
  private @Nullable Map<Value, List<Node>> byHolder;
  private @Nullable Boolean constructing;

  MethodFacts(FileFacts file, List<Node> nodes) {
    this.file = file;
    this.graph = new Graph(nodes);
    this.privacy = new Boolean[nodes.size()];
    this.accesses = nodes.stream().filter(node -> node.event() instanceof Access).toList();
    this.fences = nodes.stream().filter(node -> node.event() instanceof Fence).toList();
    this.roleCalls =
        nodes.stream()
            .filter(
                node ->
                    node.event() instanceof Call call
                        && call.role() != Role.NONE
                        && call.role() != Role.PURE)
            .toList();
    this.variables = new Variables(graph);
    accesses.forEach(
        node -> accessesTo.computeIfAbsent(variable(node), v -> new ArrayList<>()).add(node));
  }

  public MethodRef method() {
    return graph.entry().frame().method();
  }

  public FileFacts file() {
    return file;
  }

  public Graph graph() {
    return graph;
  }

  public List<Node> accesses() {
    return accesses;
  }

  List<Node> fences() {
    return fences;
  }

  List<Node> accessesTo(Variable variable) {
    return accessesTo.getOrDefault(variable, List.of());
  }

  /** The accesses whose holder is this very value. */
  List<Node> accessesThrough(Value holder) {
    if (byHolder == null) {
      byHolder =
          accesses.stream().collect(Collectors.groupingBy(node -> node.access().target().holder()));
    }
    return byHolder.getOrDefault(holder, List.of());
  }

  /** The accesses to variables that can change. */
  public Stream<Site> sites() {
    return accesses.stream()
        .filter(node -> !node.access().isFinal())
        .map(node -> new Site(this, node));
  }

  /** The loads and updates that do not acquire. */
  public List<Site> relaxedReads() {
    return sites().filter(site -> site.access().mode().read().isRelaxed()).toList();
  }

  /** The stores and updates that do not release. */
  public List<Site> relaxedWrites() {
    return sites().filter(site -> site.access().mode().write().isRelaxed()).toList();
  }

  /** The calls of library methods that play a wanted role. */
  Stream<Node> calls(Predicate<Role> wanted) {
    return roleCalls.stream().filter(node -> wanted.test(((Call) node.event()).role()));
  }

  public Variable variable(Node access) {
    return variables.of(access);
  }

  public Paths paths() {
    if (paths == null) {
      paths = new Paths(graph);
    }
    return paths;
  }

  /** Whether the receiver is an object under construction. */
  public boolean isConstructing() {
    if (constructing == null) {
      constructing =
          CONSTRUCTING.contains(method().name())
              || allCallers(
                  call ->
                      call.method()
                          .freshness()
                          .isPrivate(((Call) call.node().event()).receiver(), call.node()));
    }
    return constructing;
  }

  public boolean initializesClass() {
    return method().name().equals(MethodRef.CLASS_INITIALIZER)
        || allCallers(call -> call.method().initializesClass());
  }

  /** Whether what the method returns goes to callers that are not in view. */
  public boolean hasUnseenCallers() {
    return !isCalled && !method().is(Trait.PRIVATE);
  }

  /** Whether a node takes a lock, or receives from another thread through a library. */
  public boolean synchronizes(Node node) {
    return locks().takesLock(node)
        || (node.event() instanceof Call call
            && (call.role() == Role.RECEIVE || call.role() == Role.AWAIT));
  }

  public boolean isNew(Value origin) {
    return freshness().isNew(origin);
  }

  /** Whether a frame does nothing but one access, after finding its holder and index. */
  boolean isAccessor(Frame frame, Node access) {
    if (!(access.event() instanceof Access || access.event() instanceof Fence)) {
      return false;
    }
    List<Node> nodes = graph.nodes();
    int first = access.id();
    while (first > 0 && frame.encloses(nodes.get(first - 1).frame())) {
      if (nodes.get(--first).event() instanceof Branch) {
        return false;
      }
    }
    int branches = 0;
    for (Node node : nodes.subList(first, nodes.size())) {
      Event event = node.event();
      if (!frame.encloses(node.frame())) {
        break;
      }
      boolean prepares =
          node.id() < access.id()
              && event instanceof Access other
              && other.isLoad()
              && other.via() == null;
      boolean control =
          event instanceof Merge || event instanceof Return || event instanceof Assume;
      boolean tests =
          event instanceof Branch
              && node.id() > access.id()
              && frame.method().result().equals(TypeRef.BOOLEAN)
              && ++branches == 1;
      if (!(node.equals(access) || prepares || control || tests)) {
        return false;
      }
    }
    return true;
  }

  boolean isPrivate(Node access) {
    Boolean known = privacy[access.id()];
    if (known == null) {
      known = freshness().isPrivate(access);
      privacy[access.id()] = known;
    }
    return known;
  }

  Variables variables() {
    return variables;
  }

  Locks locks() {
    if (locks == null) {
      Set<Object> onEntry = new HashSet<>();
      boolean alwaysLocked =
          allCallers(
              call -> {
                onEntry.addAll(call.method().locks().heldAt(call.node()));
                return call.isLocked() || call.method().isConstructing();
              });
      locks = new Locks(this, alwaysLocked ? onEntry : Set.of(), file.spinLocks());
    }
    return locks;
  }

  void markCalled(List<Site> context) {
    isCalled = true;
    calls = context;
  }

  private Freshness freshness() {
    if (freshness == null) {
      freshness = new Freshness(this);
    }
    return freshness;
  }

  private boolean allCallers(Predicate<Site> test) {
    return !calls.isEmpty() && calls.stream().allMatch(test);
  }
}
