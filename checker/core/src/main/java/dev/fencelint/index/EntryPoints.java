package dev.fencelint.index;

import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.flow.Provenance;
import dev.fencelint.ir.Body;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.Unit;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.link.Contract;
import dev.fencelint.link.Linker;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The graphs of one file, each built when it is first wanted. A helper that only this file is seen
 * to call gets none: it is judged inside each caller, with that caller's locks and values.
 */
final class EntryPoints {
  /** One body of the file, and what the graphs so far have shown of it. */
  private final class Entry {
    final int position;
    final Body body;
    final boolean canBeHelper;

    /** For a helper: the calls that stayed calls, by the position of the caller. */
    final Map<Integer, List<Site>> calls = new TreeMap<>();

    final Set<Entry> calledHelpers = new LinkedHashSet<>();
    boolean isTried;
    boolean isSettled;

    /** Negative until it is needed. */
    int depth = -1;

    /** Whether a graph that outside code leads to calls it, or inlines it. */
    boolean isCalledFromOutside;

    boolean isInlinedFromOutside;

    /** For a lambda: whether a graph hands it to code that is out of view, or never runs it. */
    boolean isHandedOn;

    /** Whether a graph that builds no object runs it. */
    boolean isUsedOnBuiltObject;

    @Nullable MethodFacts graph;
    Unit.@Nullable Failure failure;

    Entry(int position, Body body) {
      this.position = position;
      this.body = body;
      this.canBeHelper = canBeHelper(body.method());
    }
  }

  private final Linker linker;
  private final FileFacts file;
  private final List<Entry> entries = new ArrayList<>();
  private final Map<MethodRef, Entry> byMethod = new HashMap<>();
  private final Set<MethodRef> inlined = new HashSet<>();
  private int nodeCount;

  EntryPoints(Linker linker, FileFacts file) {
    this.linker = linker;
    this.file = file;
    for (Body body : file.unit().bodies()) {
      Entry entry = new Entry(entries.size(), body);
      entries.add(entry);
      byMethod.put(body.method(), entry);
    }
  }

  /**
   * The graphs of the bodies at some positions, in the file's order. The positions must take in
   * every body that could reach one of them, since its callers decide whether a helper gets a
   * graph. The answer is then the same whatever was asked before.
   */
  List<MethodFacts> at(BitSet positions) {
    List<Entry> wanted = new ArrayList<>();
    List<Entry> open = new ArrayList<>();
    for (int at = positions.nextSetBit(0); at >= 0; at = positions.nextSetBit(at + 1)) {
      Entry entry = entries.get(at);
      wanted.add(entry);
      if (!entry.isSettled) {
        open.add(entry);
      }
    }
    if (!open.isEmpty()) {
      settle(open, positions);
    }
    return graphsOf(wanted);
  }

  /** The graphs that have been built so far. */
  List<MethodFacts> built() {
    return graphsOf(entries);
  }

  /** The helpers that a graph calls without inlining them. */
  Stream<MethodRef> helpersOf(MethodFacts caller) {
    return Objects.requireNonNull(byMethod.get(caller.method())).calledHelpers.stream()
        .map(helper -> helper.body.method());
  }

  boolean isHelper(MethodRef method) {
    Entry entry = byMethod.get(method);
    return entry != null && entry.canBeHelper;
  }

  boolean haveInlined(MethodRef method) {
    return inlined.contains(method);
  }

  Stream<Unit.Failure> failures() {
    return entries.stream().flatMap(entry -> Stream.ofNullable(entry.failure));
  }

  int nodeCount() {
    return nodeCount;
  }

  private static List<MethodFacts> graphsOf(List<Entry> entries) {
    List<MethodFacts> graphs = new ArrayList<>();
    for (Entry entry : entries) {
      if (entry.graph != null) {
        graphs.add(entry.graph);
      }
    }
    return graphs;
  }

  private void settle(List<Entry> open, BitSet wanted) {
    for (Entry entry : open) {
      if (!entry.canBeHelper || entry.isCalledFromOutside) {
        build(entry, wanted, /* fromOutside= */ true);
      }
    }
    for (Entry entry : open) {
      if (entry.body.method().isLambda() && hasUnseenCallers(entry)) {
        build(entry, wanted, /* fromOutside= */ true);
      }
    }
    // Other files may call what no graph of this one has met.
    for (Entry entry : open) {
      if (!entry.calls.isEmpty() || hasUnseenCallers(entry)) {
        build(entry, wanted, /* fromOutside= */ false);
      }
    }
    // A lambda that has just got its graph may call helpers that were passed over.
    for (Entry entry : open) {
      if (!entry.calls.isEmpty() || entry.isHandedOn) {
        build(entry, wanted, /* fromOutside= */ false);
      }
    }
    for (Entry entry : open) {
      entry.isSettled = true;
      if (entry.graph != null && !entry.calls.isEmpty() && !isCalledElsewhere(entry)) {
        entry.graph.markCalled(contextOf(entry));
      }
    }
  }

  private boolean hasUnseenCallers(Entry helper) {
    MethodRef method = helper.body.method();
    if (method.isLambda()) {
      return helper.isHandedOn || !inlined.contains(method);
    }
    return !method.is(Trait.PRIVATE) && (!helper.isInlinedFromOutside || isCalledElsewhere(helper));
  }

  /**
   * A method that only constructors call here, and that is not private, is there for other files.
   */
  private boolean isCalledElsewhere(Entry helper) {
    MethodRef method = helper.body.method();
    return !method.is(Trait.PRIVATE)
        && !method.isInitializer()
        && !helper.isUsedOnBuiltObject
        && linker.program().type(method.owner()).filter(owner -> owner.is(Trait.PRIVATE)).isEmpty();
  }

  /**
   * The calls that give a helper its context. A call that closes a recursion gives way to those of
   * its own method, so that no answer depends on which method of a recursion is asked first.
   */
  private List<Site> contextOf(Entry helper) {
    Set<Entry> below = mayRecurse(helper) ? calledFrom(helper) : Set.of();
    List<Site> context = new ArrayList<>();
    Set<Entry> seen = new HashSet<>(List.of(helper));
    Deque<Entry> pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      for (Map.Entry<Integer, List<Site>> calls : pending.remove().calls.entrySet()) {
        Entry caller = entries.get(calls.getKey());
        if (!below.contains(caller) || depthOf(caller) < depthOf(helper)) {
          context.addAll(calls.getValue());
        } else if (seen.add(caller)) {
          pending.add(caller);
        }
      }
    }
    return context;
  }

  private static Set<Entry> calledFrom(Entry first) {
    Set<Entry> found = new HashSet<>();
    Deque<Entry> pending = new ArrayDeque<>(first.calledHelpers);
    while (!pending.isEmpty()) {
      Entry next = pending.remove();
      if (found.add(next)) {
        pending.addAll(next.calledHelpers);
      }
    }
    return found;
  }

  /** The fewest calls that lead to a body from one that nothing calls. */
  private int depthOf(Entry entry) {
    if (entry.depth < 0) {
      entry.depth = climb(entry);
    }
    return entry.depth;
  }

  private int climb(Entry entry) {
    Set<Entry> seen = new HashSet<>(List.of(entry));
    List<Entry> level = List.of(entry);
    for (int depth = 0; !level.isEmpty(); depth++) {
      List<Entry> callers = new ArrayList<>();
      for (Entry each : level) {
        if (each.calls.isEmpty()) {
          return depth;
        }
        for (int position : each.calls.keySet()) {
          if (seen.add(entries.get(position))) {
            callers.add(entries.get(position));
          }
        }
      }
      level = callers;
    }
    return Integer.MAX_VALUE;
  }

  /** Builds a graph, and those of the wanted helpers that it leads to. */
  private void build(Entry first, BitSet wanted, boolean fromOutside) {
    Deque<Entry> pending = new ArrayDeque<>(List.of(first));
    while (!pending.isEmpty()) {
      Entry entry = pending.remove();
      if (!entry.isTried && wanted.get(entry.position)) {
        entry.isTried = true;
        try {
          entry.graph = new MethodFacts(entry.body, linker, file.spinLocks());
          note(entry, entry.graph, fromOutside);
          pending.addAll(entry.calledHelpers);
        } catch (RuntimeException | StackOverflowError | AssertionError e) {
          entry.failure = Unit.Failure.of(entry.body.declaration(), entry.body.method(), e);
        }
      }
    }
  }

  private void note(Entry caller, MethodFacts graph, boolean fromOutside) {
    nodeCount += graph.graph().nodes().size();
    Frame frame = graph.graph().entry().frame();
    boolean builds = caller.body.method().isInitializer();
    for (Node node : graph.graph().nodes()) {
      if (node.event() instanceof Call || node.writes() || node.isExit()) {
        node.event().operands().forEach(this::handOn);
      }
      if (!node.frame().equals(frame) && node.frame().depth() > 0) {
        frame = node.frame();
        inlined.add(frame.method());
        Entry callee = byMethod.get(frame.method());
        if (callee != null) {
          callee.isInlinedFromOutside |= fromOutside;
          callee.isUsedOnBuiltObject |= !builds;
        }
      }
      Entry helper = node.event() instanceof Call call ? byMethod.get(call.method()) : null;
      if (helper != null && helper.canBeHelper) {
        helper
            .calls
            .computeIfAbsent(caller.position, any -> new ArrayList<>())
            .add(new Site(graph, node));
        helper.isCalledFromOutside |= fromOutside;
        helper.isUsedOnBuiltObject |= !builds;
        caller.calledHelpers.add(helper);
      }
    }
  }

  private boolean canBeHelper(MethodRef method) {
    Unit unit = file.unit();
    if (method.isLambda()) {
      return true;
    } else if (unit.callsOf(method) == 0
        || Contract.ACQUIRES.isOn(method)
        || Contract.RELEASES.isOn(method)) {
      return false;
    }
    Program program = linker.program();
    return !method.is(Trait.EXPORTED)
        || program
            .type(method.owner())
            .filter(owner -> owner.is(Trait.PRIVATE) && owner.complete())
            .filter(
                owner ->
                    owner.supertypes().stream()
                        .skip(1)
                        .flatMap(type -> program.type(type).stream())
                        .flatMap(type -> type.methods().stream())
                        .noneMatch(
                            other -> other.name().equals(method.name()) && !other.isConstructor()))
            .isPresent();
  }

  private void handOn(Value value) {
    for (Value origin : Provenance.origins(value)) {
      Entry lambda =
          origin instanceof Result made && made.node().event() instanceof New closure
              ? byMethod.get(closure.lambda())
              : null;
      if (lambda != null) {
        lambda.isHandedOn = true;
      }
    }
  }

  /**
   * Whether a helper has a caller that is no nearer to an entry point than itself, as one in a
   * recursion has.
   */
  private boolean mayRecurse(Entry helper) {
    return helper.calls.keySet().stream()
        .anyMatch(position -> depthOf(entries.get(position)) >= depthOf(helper));
  }
}
