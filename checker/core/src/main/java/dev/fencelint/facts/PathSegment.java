package dev.fencelint.facts;

import dev.fencelint.flow.SearchPath;
import dev.fencelint.ir.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Two nodes of one graph and a path from the first to the second, both included. */
public record PathSegment(Site from, Site to, List<Node> path) {
  /** The path of a search that started at {@code from}, or at a branch on it. */
  public static PathSegment of(Site from, SearchPath path) {
    List<Node> nodes = new ArrayList<>(path.nodes());
    if (!nodes.get(0).equals(from.node())) {
      Node start = nodes.get(0);
      from.paths()
          .between(from.node(), start, node -> false)
          .ifPresent(lead -> nodes.addAll(0, lead.nodes().subList(0, lead.nodes().size() - 1)));
    }
    return new PathSegment(from, from.at(path.node()), List.copyOf(nodes));
  }

  /** A path between two nodes that passes no barrier. */
  public static Optional<PathSegment> between(Site from, Site to, Predicate<Node> barrier) {
    return from.paths().between(from.node(), to.node(), barrier).map(path -> of(from, path));
  }
}
