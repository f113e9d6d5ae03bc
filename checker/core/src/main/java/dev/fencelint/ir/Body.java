package dev.fencelint.ir;

import java.net.URI;
import java.util.List;

/**
 * The code of a method, lambda or initializer.
 *
 * @param nodes its graph, by id, the entry first
 */
public record Body(MethodRef method, List<Node> nodes) {
  /** The place of every node that comes from a class file. */
  public static final Span NO_SOURCE = new Span(URI.create("class:unknown"), 0, 0, 0);

  public Span declaration() {
    return nodes.get(0).span();
  }

  public boolean hasSource() {
    return !declaration().file().equals(NO_SOURCE.file());
  }
}
