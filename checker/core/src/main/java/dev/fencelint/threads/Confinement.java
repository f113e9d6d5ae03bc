package dev.fencelint.threads;

import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.flow.Fact;
import dev.fencelint.flow.Graph;
import dev.fencelint.flow.Provenance;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells where code shows that only one thread runs it, or that a lock which it does not take covers
 * it.
 */
public final class Confinement {
  private final Roots roots;
  private final Map<MethodFacts, Boolean> calledConfined = new HashMap<>();
  private final Map<MethodFacts, List<Node>> claims = new HashMap<>();

  public Confinement(Roots roots) {
    this.roots = roots;
  }

  /** Whether a check of the current thread comes before a node on every path. */
  public boolean isConfined(Site site) {

    return claims.computeIfAbsent(site.method(), Confinement::claimsIn).stream()
            .anyMatch(claim -> site.graph().dominates(claim, site.node()))
        || isCalledConfined(site.method());
  }

  private boolean isCalledConfined(MethodFacts helper) {
    Boolean known = calledConfined.get(helper);
    if (known == null) {
      known = !helper.callers().isEmpty() && helper.callers().stream().allMatch(this::isConfined);
      calledConfined.put(helper, known);
    }
    return known;
  }

  /** Whether an access that holds no lock may still be covered by its writers' lock. */
  boolean mayBeCovered(Site site) {
    return isForeign(site)
        || isInCallback(site)
        || isOfTakenObject(site)
        || isConfined(site)
        || followsAssertion(site);
  }

  private static List<Node> claimsIn(MethodFacts method) {
    Graph graph = method.graph();
    List<Node> claims = new ArrayList<>();
    for (Node call :
        method.calls(role -> role == Role.ON_THREAD || role == Role.CURRENT_THREAD).toList()) {
      List<Node> ways = graph.waysOn(call);
      if (call.role() == Role.CURRENT_THREAD) {
        ways.stream()
            .filter(
                way ->
                    Fact.at(way).holds()
                        && Fact.at(way)
                            .comparedWith(call.result())
                            .filter(other -> !(other instanceof Constant))
                            .isPresent())
            .forEach(claims::add);
      } else if (ways.isEmpty()) {
        claims.add(call);
      } else {
        ways.stream()
            .filter(way -> !Fact.at(way).given(call.result(), Value.ZERO).orElse(false))
            .forEach(claims::add);
      }
    }
    return claims;
  }

  /** A lock speaks against the accesses of its own class that lack it, and against no others. */
  private static boolean isForeign(Site site) {
    return !site.node().frame().file().equals(site.method().file())
        && !site.access().target().holder().equals(Value.THIS);
  }

  /** A closure that is not handed to another thread runs under whichever locks its caller holds. */
  private boolean isInCallback(Site site) {
    return site.method().method().isLambda() && roots.of(site.method()).isEmpty();
  }

  /** What a method asserts of its own object's state may be that a lock is held. */
  private static boolean followsAssertion(Site site) {
    return site.method()
        .calls(Role.ASSERTED::equals)
        .anyMatch(call -> site.graph().dominates(call, site.node()));
  }

  /** An object that was taken out of a collection or a field under a lock is the taker's alone. */
  private static boolean isOfTakenObject(Site site) {
    return Provenance.origins(site.access().target().holder()).stream()
        .anyMatch(origin -> origin instanceof Result result && takes(site.at(result.node())));
  }

  private static boolean takes(Site source) {
    return source.isLocked()
        && (source.node().event() instanceof Access
            ? source.siblings().stream()
                .anyMatch(
                    node ->
                        node.writes()
                            && source.samePlace(node)
                            && source.graph().precedes(source.node(), node)
                            && source.at(node).isLocked())
            : source.node().event() instanceof Call);
  }
}
