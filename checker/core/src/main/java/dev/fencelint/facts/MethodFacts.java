package dev.fencelint.facts;

import dev.fencelint.flow.Graph;
import dev.fencelint.flow.PathSearch;
import dev.fencelint.ir.Body;
import dev.fencelint.ir.Event;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Assume;
import dev.fencelint.ir.Event.Branch;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Fence;
import dev.fencelint.ir.Event.Merge;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.link.Inliner;
import dev.fencelint.link.Linker;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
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

  private final Linker linker;
  private final SpinLocks spinLocks;
  private final boolean isCut;
  private final Graph graph;
  private final List<Node> accesses = new ArrayList<>();
  private final List<Node> fences = new ArrayList<>();
  private final List<Node> roleCalls = new ArrayList<>();
  private final Variables variables;
  private final Map<Variable, List<Node>> accessesTo = new HashMap<>();
  private final @Nullable Boolean[] privacy;

  /**
   * For a helper that was too large or recursive to inline: the calls that give its context. They
   * never lead back to it.
   */
  private List<Site> calls = List.of();

  private boolean isCalled;
  private @Nullable PathSearch paths;
  private @Nullable Escapes escapes;
  private @Nullable Escapes possibleEscapes;
  private @Nullable Locks locks;
  private @Nullable Set<Frame> writingFrames;
  private @Nullable Map<Value, List<Node>> byHolder;
  private @Nullable Boolean constructing;
  private @Nullable Boolean initializingClass;

  public MethodFacts(Body body, Linker linker, SpinLocks spinLocks) {
    Inliner.Expansion expansion = linker.expand(body);
    List<Node> nodes = expansion.nodes();
    this.linker = linker;
    this.spinLocks = spinLocks;
    this.isCut = expansion.isCut();
    this.graph = new Graph(nodes);
    this.privacy = new Boolean[nodes.size()];
    this.variables = new Variables(graph);
    for (Node node : nodes) {
      if (node.event() instanceof Access) {
        accesses.add(node);
        accessesTo.computeIfAbsent(variable(node), any -> new ArrayList<>()).add(node);
      } else if (node.event() instanceof Fence) {
        fences.add(node);
      } else if (node.role() != Role.NONE && node.role() != Role.PURE) {
        roleCalls.add(node);
      }
    }
  }

  public MethodRef method() {
    return graph.entry().frame().method();
  }

  public Linker linker() {
    return linker;
  }

  public SpinLocks spinLocks() {
    return spinLocks;
  }

  /** The file that declares the method. */
  public URI file() {
    return graph.entry().frame().file();
  }

  /** Whether the graph was too large for a callee that would otherwise be in it. */
  public boolean isCut() {
    return isCut;
  }

  public Site entry() {
    return new Site(this, graph.entry());
  }

  /** For a helper that was not inlined, the calls of it. */
  public List<Site> callers() {
    return calls;
  }

  public Graph graph() {
    return graph;
  }

  public List<Node> accesses() {
    return accesses;
  }

  public List<Node> fences() {
    return fences;
  }

  public List<Node> accessesTo(Variable variable) {
    return accessesTo.getOrDefault(variable, List.of());
  }

  /** The accesses whose holder is this very value. */
  public List<Node> accessesThrough(Value holder) {
    if (byHolder == null) {
      byHolder =
          accesses.stream().collect(Collectors.groupingBy(node -> node.access().target().holder()));
    }
    return byHolder.getOrDefault(holder, List.of());
  }

  /** The accesses to variables that can change. */
  public Stream<Site> sites() {
    return sites(access -> true).stream();
  }

  /** The loads and updates that do not acquire. */
  public List<Site> relaxedReads() {
    return sites(access -> access.mode().read().isRelaxed());
  }

  /** The stores and updates that do not release. */
  public List<Site> relaxedWrites() {
    return sites(access -> access.mode().write().isRelaxed());
  }

  private List<Site> sites(Predicate<Access> wanted) {
    List<Site> sites = new ArrayList<>();
    for (Node node : accesses) {
      if (!node.access().isFinal() && wanted.test(node.access())) {
        sites.add(new Site(this, node));
      }
    }
    return sites;
  }

  /** The calls of library methods that play a wanted role. */
  public Stream<Node> calls(Predicate<Role> wanted) {
    return roleCalls.stream().filter(node -> wanted.test(((Call) node.event()).role()));
  }

  public Variable variable(Node access) {
    return variables.of(access);
  }

  public PathSearch paths() {
    if (paths == null) {
      paths = new PathSearch(graph, linker.cuts());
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
                          .escapes()
                          .isPrivate(((Call) call.node().event()).receiver(), call.node()));
    }
    return constructing;
  }

  public boolean initializesClass() {
    if (initializingClass == null) {
      initializingClass =
          method().name().equals(MethodRef.CLASS_INITIALIZER)
              || allCallers(call -> call.method().initializesClass());
    }
    return initializingClass;
  }

  /** Whether what the method returns goes to callers that are not in view. */
  public boolean hasUnseenCallers() {
    return !isCalled && !method().is(Trait.PRIVATE);
  }

  public boolean takesLock(Node node) {
    return locks().takesLock(node);
  }

  /** Whether a node takes a lock, or receives from another thread through a library. */
  public boolean synchronizes(Node node) {
    return takesLock(node) || node.role().receives();
  }

  /** Whether a value is an object that this method makes, or is making. */
  public boolean isNew(Value origin) {
    if (origin instanceof Result result) {
      return result.node().event() instanceof New || result.node().role() == Role.COPY;
    }
    return origin.equals(Value.THIS) && isConstructing();
  }

  /** The nodes from which other threads can reach a new object. */
  public List<Node> escapesOf(Value object) {
    return escapes().of(object);
  }

  /** Whether the holder of an access is private even if unseen code shares what it is given. */
  boolean isSurelyPrivate(Node access) {
    if (possibleEscapes == null) {
      possibleEscapes = new Escapes(this, true);
    }
    return possibleEscapes.isPrivate(access);
  }

  /** Whether a frame does nothing but one access, after finding its holder and index. */
  public boolean isAccessor(Frame frame, Node access) {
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

  /** Whether a frame, or one that it calls, has an atomic write. */
  boolean writesAtomicallyIn(Frame frame) {
    if (writingFrames == null) {
      writingFrames = new HashSet<>();
      for (Node access : accesses) {
        Frame around = access.writes() && new Site(this, access).isAtomic() ? access.frame() : null;
        while (around != null && writingFrames.add(around)) {
          around = around.caller();
        }
      }
    }
    return writingFrames.contains(frame);
  }

  boolean isPrivate(Node access) {
    Boolean known = privacy[access.id()];
    if (known == null) {
      known = escapes().isPrivate(access);
      privacy[access.id()] = known;
    }
    return known;
  }

  Locks locks() {
    if (locks == null) {
      Set<Lock> onEntry = new LinkedHashSet<>();
      boolean alwaysLocked =
          allCallers(
              call -> {
                onEntry.addAll(call.method().locks().heldAt(call.node()));
                return call.isLocked() || call.method().isConstructing();
              });
      locks = new Locks(this, alwaysLocked ? List.copyOf(onEntry) : List.of());
    }
    return locks;
  }

  public void markCalled(List<Site> context) {
    isCalled = true;
    calls = context;
  }

  private Escapes escapes() {
    if (escapes == null) {
      escapes = new Escapes(this, false);
    }
    return escapes;
  }

  private boolean allCallers(Predicate<Site> test) {
    return !calls.isEmpty() && calls.stream().allMatch(test);
  }
}
