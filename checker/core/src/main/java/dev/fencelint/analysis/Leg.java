package dev.fencelint.analysis;

import dev.fencelint.ir.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Two nodes of one graph and a path from the first to the second, both included. */
public record Leg(Site from, Site to, List<Node> path) {
  /** The path of a search that started at {@code from}, or at a branch on it. */
  public static Leg of(Site from, Trail trail) {
    List<Node> path = new ArrayList<>(trail.nodes());
    if (!path.get(0).equals(from.node())) {
      Node start = path.get(0);
      from.paths()
          .between(from.node(), start, node -> false)
          .ifPresent(lead -> path.addAll(0, lead.nodes().subList(0, lead.nodes().size() - 1)));
    }
    return new Leg(from, from.at(trail.node()), List.copyOf(path));
  }

  /** A path between two nodes that passes no barrier. */
  public static Optional<Leg> between(Site from, Site to, Predicate<Node> barrier) {
    return from.paths().between(from.node(), to.node(), barrier).map(trail -> of(from, trail));
  }
}
