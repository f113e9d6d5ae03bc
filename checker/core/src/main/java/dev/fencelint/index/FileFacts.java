package dev.fencelint.index;

import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.facts.SpinLocks;
import dev.fencelint.facts.Variable;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Unit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the graphs of one file show. A question builds only the graphs that can bear on it. */
public final class FileFacts {
  private static final int LEAST_WEIGHT = 500;

  private final FileCache cache;
  private final Unit unit;
  private final SpinLocks spinLocks = new SpinLocks(this::nearestSites);
  private final Map<Variable, List<Site>> sites = new HashMap<>();
  private final Map<Variable, List<Site>> nearestSites = new HashMap<>();
  private final Map<MethodRef, Boolean> inlined = new HashMap<>();
  private @Nullable EntryPoints entryPoints;
  private @Nullable CallGraph callGraph;
  private int weight;

  FileFacts(FileCache cache, Unit unit) {
    this.cache = cache;
    this.unit = unit;
  }

  /** Every entry point, in the file's order. */
  public List<MethodFacts> methods() {
    BitSet all = new BitSet();
    all.set(0, unit.bodies().size());
    return entryPoints().at(all);
  }

  /** The methods that could not be lowered, and those so far whose graphs could not be built. */
  public List<Unit.Failure> failures() {
    return entryPoints == null
        ? unit.failures()
        : Stream.concat(unit.failures().stream(), entryPoints.failures()).toList();
  }

  SpinLocks spinLocks() {
    return spinLocks;
  }

  public Unit unit() {
    return unit;
  }

  List<Site> sites(Variable variable) {
    return sites(variable, sites, this::methodsReaching);
  }

  /** The sites that other files need: those in the graphs nearest to each access. */
  List<Site> nearestSites(Variable variable) {
    return sites(variable, nearestSites, this::methodsNearest);
  }

  private List<Site> sites(
      Variable variable,
      Map<Variable, List<Site>> found,
      Function<Predicate<CallGraph.Vertex>, List<MethodFacts>> search) {
    List<Site> known = found.get(variable);
    if (known == null) {
      known = new ArrayList<>();
      for (MethodFacts method : methodsWith(variable, search)) {
        for (Node node : method.accessesTo(variable)) {
          known.add(new Site(method, node));
        }
      }
      found.put(variable, known);
    }
    return known;
  }

  Stream<Site> calls(Variable collection, Predicate<Role> wanted) {
    return methodsWith(collection, this::methodsNearest).stream()
        .flatMap(method -> method.calls(wanted).map(node -> new Site(method, node)))
        .filter(call -> call.variable().equals(collection));
  }

  public boolean inlines(MethodRef method) {
    return entryPoints().haveInlined(method)
        || inlined.computeIfAbsent(
            method,
            callee ->
                !methodsReaching(vertex -> vertex.outline.method.equals(callee)).isEmpty()
                    && entryPoints().haveInlined(callee));
  }

  /** The entry points whose graphs may include a wanted body. */
  public List<MethodFacts> methodsReaching(Predicate<CallGraph.Vertex> wanted) {
    if (!cache.isLazy()) {
      return methods();
    }
    BitSet positions = callGraph().reaching(wanted);
    return positions.isEmpty() ? List.of() : entryPoints().at(positions);
  }

  /** The graphs nearest to the wanted bodies, with the helpers that run under their locks. */
  public List<MethodFacts> methodsAndHelpersAround(Predicate<CallGraph.Vertex> wanted) {
    Set<MethodRef> helpers = new HashSet<>();
    List<MethodFacts> found;
    do {
      found =
          methodsNearest(vertex -> wanted.test(vertex) || helpers.contains(vertex.outline.method));
    } while (!found.isEmpty()
        && helpers.addAll(found.stream().flatMap(entryPoints()::helpersOf).toList()));
    return found;
  }

  public CallGraph callGraph() {
    if (callGraph == null) {
      callGraph = new CallGraph(cache.linker(), cache::outline, unit);
    }
    return callGraph;
  }

  /** About how many objects it kept alive when it was last weighed. */
  int weight() {
    return weight;
  }

  /** Tells how much its weight has grown. */
  int weighAgain() {
    int before = weight;
    weight =
        LEAST_WEIGHT
            + (entryPoints == null ? 0 : entryPoints.nodeCount())
            + (callGraph == null ? 0 : callGraph.size());
    return weight - before;
  }

  private List<MethodFacts> methodsWith(
      Variable variable, Function<Predicate<CallGraph.Vertex>, List<MethodFacts>> search) {
    FieldRef field = variable.field().orElse(null);
    return field == null
        ? entryPoints().built()
        : search.apply(vertex -> vertex.outline.fields.contains(field));
  }

  private List<MethodFacts> methodsNearest(Predicate<CallGraph.Vertex> wanted) {
    return entryPoints().at(callGraph().nearest(wanted, entryPoints()::isHelper));
  }

  private EntryPoints entryPoints() {
    if (entryPoints == null) {
      entryPoints = new EntryPoints(cache.linker(), this);
    }
    return entryPoints;
  }
}
