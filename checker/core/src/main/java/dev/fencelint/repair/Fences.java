package dev.fencelint.repair;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.facts.PathSegment;
import dev.fencelint.facts.Site;
import dev.fencelint.flow.Barrier;
import dev.fencelint.flow.Fact;
import dev.fencelint.ir.FenceKind;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Span;
import dev.fencelint.report.Fix.Edit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The repairs that put a fence between the two ends of a leg. It goes next to a statement that
 * holds one end and not the other, so it lies on every path between them.
 */
final class Fences {
  /** A statement, in one activation of its method. */
  private record Statement(Frame frame, Span span) {
    boolean holds(Node node) {
      return frame.encloses(node.frame()) && covers(span, node.spanIn(frame));
    }
  }

  private final FileAnalysis analysis;
  private final Rewriter rewriter;

  Fences(FileAnalysis analysis, Rewriter rewriter) {
    this.analysis = analysis;
    this.rewriter = rewriter;
  }

  static boolean covers(Span outer, Span inner) {
    return outer.file().equals(inner.file())
        && outer.start() <= inner.start()
        && inner.end() <= outer.end();
  }

  Stream<Repair> beforeEnd(int thread, PathSegment segment, FenceKind kind) {
    return statements(segment.to(), segment.from())
        .flatMap(at -> before(thread, at, kind))
        .limit(1);
  }

  Stream<Repair> afterStart(int thread, PathSegment segment, FenceKind kind) {
    return statements(segment.from(), segment.to())
        .flatMap(
            at -> repair(thread, kind, "after", at.span(), rewriter.fenceAfter(at.span(), kind)))
        .limit(1);
  }

  /** One acquire fence that covers every follow, on a way that a lost CAS or a tag leads to. */
  Stream<Repair> onRarePath(int thread, PathSegment segment) {
    Site load = segment.from();
    List<Node> rareWays = new ArrayList<>();
    if (load.access().isCas()) {
      rareWays.addAll(load.graph().outcomes(load.node(), false));
    }
    load.graph().waysOn(load.node()).stream()
        .filter(way -> Fact.at(way).masks(load.node().result()))
        .forEach(rareWays::add);
    rareWays.removeIf(way -> !load.graph().dominates(way, segment.to().node()));
    return statements(segment.to(), load)
        .filter(
            at ->
                rareWays.stream()
                    .anyMatch(way -> !at.holds(way) && at.frame().encloses(way.frame())))
        .filter(at -> coversEveryFollow(load, at))
        .flatMap(at -> before(thread, at, FenceKind.ACQUIRE))
        .limit(1);
  }

  private boolean coversEveryFollow(Site load, Statement at) {
    return analysis
        .follows()
        .search(
            load,
            node -> Barrier.ACQUIRE_FOR_READ.isFence(node.event()) || at.holds(node),
            follow -> !at.holds(follow.use().node()))
        .isEmpty();
  }

  /**
   * The statements that hold one site and not the other: first the one where the user sees it, then
   * those in callers, and last those inside accessors.
   */
  private Stream<Statement> statements(Site inside, Site outside) {
    Frame common = inside.node().frame().around(outside.node().frame());
    List<Frame> frames = new ArrayList<>(List.of(inside.node().frame()));
    for (Frame frame = inside.node().frame(); !frame.equals(common); ) {
      frame = Objects.requireNonNull(frame.caller());
      frames.add(frame);
    }
    int visible = frames.indexOf(inside.visibleFrame());
    Collections.rotate(frames, visible < 0 ? 1 : -visible);
    return frames.stream()
        .flatMap(
            frame ->
                rewriter
                    .statementAround(inside.node().spanIn(frame))
                    .map(span -> new Statement(frame, span))
                    .stream())
        .filter(statement -> !statement.holds(outside.node()));
  }

  private Stream<Repair> before(int thread, Statement at, FenceKind kind) {
    return repair(thread, kind, "before", at.span(), rewriter.fenceBefore(at.span(), kind));
  }

  private static Stream<Repair> repair(
      int thread, FenceKind kind, String side, Span statement, List<Edit> edits) {
    return Repair.of(
        "add VarHandle.%s() %s line %d".formatted(kind.method(), side, statement.line()),
        edits,
        pattern -> pattern.withFence(thread, kind));
  }
}
