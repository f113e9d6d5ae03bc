package dev.fencelint.analysis;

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
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the graphs of one file show. A question builds only the graphs that can bear on it. */
public final class FileFacts {
  private final Analysis analysis;
  private final Unit unit;
  private final SpinLocks spinLocks = new SpinLocks(this);
  private final Map<Variable, List<Site>> sites = new HashMap<>();
  private final Map<MethodRef, Boolean> inlined = new HashMap<>();
  private @Nullable EntryPoints entryPoints;
  private @Nullable CallGraph callGraph;

  FileFacts(Analysis analysis, Unit unit) {
    this.analysis = analysis;
    this.unit = unit;
  }

  /** Every entry point, in the file's order. */
  public List<MethodFacts> methods() {
    BitSet all = new BitSet();
    all.set(0, unit.bodies().size());
    return entryPoints().at(all);
  }

  /** The entry points that the rules must look at. */
  public List<MethodFacts> suspects() {
    return analysis.isTriaged() ? analysis.triage().suspects(this) : methods();
  }

  /** The methods that could not be lowered, and those so far whose graphs could not be built. */
  public List<Unit.Failure> failures() {
    return entryPoints == null
        ? unit.failures()
        : Stream.concat(unit.failures().stream(), entryPoints.failures()).toList();
  }

  public SpinLocks spinLocks() {
    return spinLocks;
  }

  Unit unit() {
    return unit;
  }

  List<Site> sites(Variable variable) {
    List<Site> known = sites.get(variable);
    if (known == null) {
      known = new ArrayList<>();
      for (MethodFacts method : methodsWith(variable)) {
        for (Node node : method.accessesTo(variable)) {
          known.add(new Site(method, node));
        }
      }
      sites.put(variable, known);
    }
    return known;
  }

  Stream<Site> sends(Variable collection) {
    return methodsWith(collection).stream()
        .flatMap(method -> method.calls(Role.SEND::equals).map(node -> new Site(method, node)))
        .filter(send -> send.variable().equals(collection));
  }

  boolean inlines(MethodRef method) {
    return entryPoints().haveInlined(method)
        || inlined.computeIfAbsent(
            method,
            callee ->
                !methodsReaching(vertex -> vertex.outline.method.equals(callee)).isEmpty()
                    && entryPoints().haveInlined(callee));
  }

  /** The entry points whose graphs may include a wanted body. */
  List<MethodFacts> methodsReaching(Predicate<CallGraph.Vertex> wanted) {
    if (!analysis.isTriaged()) {
      return methods();
    }
    BitSet positions = callGraph().reaching(wanted);
    return positions.isEmpty() ? List.of() : entryPoints().at(positions);
  }

  /** As {@link #methodsReaching}, with the helpers that run under the locks of those. */
  List<MethodFacts> methodsAndHelpersReaching(Predicate<CallGraph.Vertex> wanted) {
    Set<MethodRef> helpers = new HashSet<>();
    List<MethodFacts> found;
    do {
      found =
          methodsReaching(vertex -> wanted.test(vertex) || helpers.contains(vertex.outline.method));
    } while (!found.isEmpty()
        && helpers.addAll(found.stream().flatMap(entryPoints()::helpersOf).toList()));
    return found;
  }

  CallGraph callGraph() {
    if (callGraph == null) {
      callGraph = new CallGraph(analysis.program(), analysis.callees(), unit);
    }
    return callGraph;
  }

  /** About how many objects it keeps alive. */
  int weight() {
    return (entryPoints == null ? 0 : entryPoints.nodeCount())
        + (callGraph == null ? 0 : callGraph.size());
  }

  private List<MethodFacts> methodsWith(Variable variable) {
    FieldRef field = variable.field().orElse(null);
    return field == null
        ? entryPoints().built()
        : methodsReaching(
            vertex -> vertex.outline.hasUnnamedAccess || vertex.outline.fields.contains(field));
  }

  private EntryPoints entryPoints() {
    if (entryPoints == null) {
      entryPoints = new EntryPoints(analysis, this);
    }
    return entryPoints;
  }
}
