package dev.fencelint.ir;

import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.ir.Value.Result;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An event in a control-flow graph. Only {@link GraphBuilder} changes one. Ids rise along every
 * edge but those that close a loop.
 */
public final class Node {
  private final int id;
  private final Event event;
  private final Span span;
  private final Frame frame;
  List<Node> predecessors;
  List<Node> successors = List.of();
  List<List<Value>> phis = List.of();

  Node(int id, Event event, Span span, Frame frame, List<Node> predecessors) {
    this.predecessors = List.copyOf(predecessors);
    this.id = id;
    this.event = event;
    this.span = span;
    this.frame = frame;
  }

  public int id() {
    return id;
  }

  public Event event() {
    return event;
  }

  public Span span() {
    return span;
  }

  public Frame frame() {
    return frame;
  }

  public List<Node> predecessors() {
    return predecessors;
  }

  public List<Node> successors() {
    return successors;
  }

  /** For each phi of a merge, its value by predecessor. */
  public List<List<Value>> phis() {
    return phis;
  }

  public Value result() {
    return new Result(this);
  }

  /** Its event, for a node that is known to be an access. */
  public Access access() {
    return (Access) event;
  }

  /** For a way out of a branch, the other way. */
  public Node sibling() {
    List<Node> ways = predecessors.get(0).successors;
    return ways.get(equals(ways.get(0)) ? 1 : 0);
  }

  /** Whether it returns from the outermost frame. */
  public boolean isExit() {
    return event instanceof Return && frame.depth() == 0;
  }

  public boolean isLoopHead() {
    return !predecessors.isEmpty() && predecessors.get(predecessors.size() - 1).id >= id;
  }

  /**
   * Where an enclosing frame's source has this node: the node itself, or the call that hides it.
   */
  public Span spanIn(Frame outer) {
    Span place = span;
    for (Frame f = frame; f != null && !f.equals(outer); f = f.caller()) {
      place = f.call();
    }
    return place;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  /** By id, so that hashed collections iterate alike in every run. */
  @Override
  public int hashCode() {
    return id;
  }

  @Override
  public String toString() {
    return "#" + id + "@" + span.line();
  }

  /** The role of its call; none for any other event. */
  public Role role() {
    return event instanceof Call call ? call.role() : Role.NONE;
  }

  public boolean reads() {
    return event instanceof Access access && access.reads();
  }

  public boolean writes() {
    return event instanceof Access access && access.writes();
  }
}
