package dev.fencelint.protocols;

import dev.fencelint.facts.Ordering;
import dev.fencelint.facts.PathSegment;
import dev.fencelint.facts.Site;
import dev.fencelint.flow.Barrier;
import dev.fencelint.flow.SearchPath;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Fence;
import dev.fencelint.ir.FenceKind;
import dev.fencelint.ir.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The accesses by which a hazard goes wrong, thread by thread, with what each read sees in the
 * failing execution.
 */
public record Scenario(Shape shape, List<Actor> threads) {
  /** The kind of protocol, which says where ordering belongs. */
  public enum Shape {
    /** The data comes with the signal, so the accesses to the signal do the ordering. */
    HANDOVER,
    /** A handover in which a version is the data, and any change that it covers is the signal. */
    VALIDATION,
    LATE_WRITE,
    HANDSHAKE,
    RELOAD
  }

  /** What an access does in the failing execution. */
  public enum Act {
    /** Writes a new value. */
    SETS,
    /** Writes a value that undoes the test which the new one passed. */
    UNSETS,
    /** Writes a value that the new one, which should have come first, then replaces. */
    IS_OVERWRITTEN,
    /** Reads the new value. */
    SEES,
    /** Reads the value from before the new one, or the one that undoes it. */
    MISSES;

    public boolean writes() {
      return this == SETS || this == UNSETS || this == IS_OVERWRITTEN;
    }
  }

  /** The part that a variable plays; actions with the same part are on the same variable. */
  public enum Part {
    DATA,
    SIGNAL,
    /** A second signal, by which a thread passes on what it received. */
    RELAY
  }

  /**
   * One access.
   *
   * @param site empty where the code is not in view; it may be a call, a return or a method's
   *     entry, which stands for a plain access in a callee or caller
   */
  public record Action(Act act, Part part, Optional<Site> site) {
    static Action of(Act act, Part part, Site site) {
      return new Action(act, part, Optional.of(site));
    }

    /** Its site, if that is the access itself and does not merely stand for one. */
    public Optional<Site> access() {
      return site.filter(
          at ->
              at.node().event() instanceof Access access
                  && (act.writes() ? access.writes() : access.reads()));
    }
  }

  /**
   * One thread's actions, in program order.
   *
   * @param path the nodes from its first action to its last; the fences among them count
   */
  public record Actor(List<Action> actions, List<Node> path) {
    /** Two actions at the ends of a path. */
    public static Actor of(
        PathSegment segment, Act firstAct, Part firstPart, Act lastAct, Part lastPart) {
      return new Actor(
          List.of(
              Action.of(firstAct, firstPart, segment.from()),
              Action.of(lastAct, lastPart, segment.to())),
          segment.path());
    }

    /** Whether nothing of it is in view. */
    public boolean isUnseen() {
      return path.isEmpty() && actions.stream().allMatch(action -> action.site().isEmpty());
    }

    private boolean runs(Site site) {
      return actions.stream().anyMatch(action -> action.site().equals(Optional.of(site)))
          || (site.node().event() instanceof Fence && path.contains(site.node()));
    }

    private Actor along(List<Node> nodes) {
      return new Actor(actions, nodes);
    }

    private static Actor writer(Optional<PathSegment> segment) {
      return segment
          .map(
              known ->
                  of(
                      known,
                      onlyReads(known.from()) ? Act.SEES : Act.SETS,
                      Part.DATA,
                      Act.SETS,
                      Part.SIGNAL))
          .orElse(unseen(Act.SETS, Part.DATA, Act.SETS, Part.SIGNAL));
    }

    private static Actor reader(Optional<PathSegment> segment, Part signal) {
      boolean overwrites =
          segment
              .filter(known -> known.to().node().writes() && known.to().access().isStore())
              .isPresent();
      return reader(segment, signal, overwrites ? Act.IS_OVERWRITTEN : Act.MISSES);
    }

    private static Actor reader(Optional<PathSegment> segment, Part signal, Act onData) {
      return segment
          .map(known -> of(known, Act.SEES, signal, onData, Part.DATA))
          .orElse(unseen(Act.SEES, signal, onData, Part.DATA));
    }

    private static Actor unseen(Act firstAct, Part firstPart, Act lastAct, Part lastPart) {
      return new Actor(
          List.of(
              new Action(firstAct, firstPart, Optional.empty()),
              new Action(lastAct, lastPart, Optional.empty())),
          List.of());
    }
  }

  public Stream<Action> actions() {
    return threads.stream().flatMap(actor -> actor.actions().stream());
  }

  /** The threads that run an access or a fence; two may run the same code. */
  public List<Integer> threadsOf(Site site) {
    return IntStream.range(0, threads.size())
        .filter(thread -> threads.get(thread).runs(site))
        .boxed()
        .toList();
  }

  /**
   * One thread accesses data and then writes a signal. Another sees the signal, and yet misses the
   * first one's write, has its own write overwritten by it, or has its write seen by the first
   * one's read.
   */
  public static Scenario handover(Optional<PathSegment> writer, Optional<PathSegment> reader) {
    Actor second =
        writer.filter(known -> onlyReads(known.from())).isPresent()
            ? Actor.reader(reader, Part.SIGNAL, Act.SETS)
            : Actor.reader(reader, Part.SIGNAL);
    return new Scenario(Shape.HANDOVER, List.of(Actor.writer(writer), second));
  }

  private static boolean onlyReads(Site site) {
    return site.node().reads() && !site.node().writes();
  }

  /**
   * A handshake in which one side has seen a third thread's write where it would have made its own.
   */
  public static Scenario relayedHandshake(PathSegment loads, PathSegment other, Site write) {
    return new Scenario(
        Shape.HANDSHAKE,
        List.of(
            Actor.of(loads, Act.SEES, Part.DATA, Act.MISSES, Part.SIGNAL),
            Actor.of(other, Act.SETS, Part.SIGNAL, Act.MISSES, Part.DATA),
            new Actor(List.of(Action.of(Act.SETS, Part.DATA, write)), List.of())));
  }

  /** A handover by way of a thread that receives the signal and passes it on. */
  public static Scenario relay(PathSegment middle, Optional<PathSegment> reader) {
    Actor passer = Actor.of(middle, Act.SEES, Part.SIGNAL, Act.SETS, Part.RELAY);
    return new Scenario(
        Shape.HANDOVER,
        List.of(Actor.writer(Optional.empty()), passer, Actor.reader(reader, Part.RELAY)));
  }

  /** One thread changes a version and then data; another sees that data and misses the version. */
  static Scenario validation(PathSegment writer, PathSegment reader) {
    return new Scenario(
        Shape.VALIDATION, handover(Optional.of(writer), Optional.of(reader)).threads());
  }

  /** A validation whose data the callers of both sides access. */
  public static Scenario validationForCallers(Site bump, Site check) {
    List<Node> toFence =
        bump.paths()
            .find(
                bump.node(),
                Ordering.fences(bump.method(), Barrier.RELEASE_OF_WRITE),
                node -> false)
            .map(SearchPath::nodes)
            .orElse(List.of());
    Actor writer =
        new Actor(
            List.of(
                Action.of(Act.SETS, Part.DATA, bump),
                new Action(Act.SETS, Part.SIGNAL, Optional.empty())),
            toFence);
    Optional<PathSegment> reader =
        PathSegment.between(
            check.at(check.graph().entry()),
            check,
            Ordering.fences(check.method(), Barrier.ACQUIRE_FOR_READ));
    return new Scenario(Shape.VALIDATION, List.of(writer, Actor.reader(reader, Part.SIGNAL)));
  }

  /** What the first of two adjacent fences is there to forbid, between any plain accesses. */
  public static Scenario aroundFences(Site fence, Site neighbour) {
    List<Node> path =
        Stream.of(fence.node(), neighbour.node()).sorted(Comparator.comparing(Node::id)).toList();
    FenceKind kind = ((Fence) fence.node().event()).kind();
    if (kind == FenceKind.FULL) {
      return new Scenario(
          Shape.HANDSHAKE,
          List.of(
              Actor.unseen(Act.SETS, Part.DATA, Act.MISSES, Part.SIGNAL).along(path),
              Actor.unseen(Act.SETS, Part.SIGNAL, Act.MISSES, Part.DATA)));
    }
    Actor writer = Actor.writer(Optional.empty());
    Actor reader = Actor.reader(Optional.empty(), Part.SIGNAL);
    return new Scenario(
        Shape.HANDOVER,
        kind.ordersLoads()
            ? List.of(writer, reader.along(path))
            : List.of(writer.along(path), reader));
  }

  /** The signal is written before the data. */
  public static Scenario lateWrite(PathSegment writer, PathSegment reader) {
    return new Scenario(
        Shape.LATE_WRITE,
        List.of(
            Actor.of(writer, Act.SETS, Part.SIGNAL, Act.SETS, Part.DATA),
            Actor.reader(Optional.of(reader), Part.SIGNAL)));
  }

  /** Each of two threads writes one variable, and misses the other's write. */
  public static Scenario handshake(PathSegment one, PathSegment other) {
    return new Scenario(
        Shape.HANDSHAKE,
        List.of(
            Actor.of(one, Act.SETS, Part.DATA, Act.MISSES, Part.SIGNAL),
            Actor.of(other, Act.SETS, Part.SIGNAL, Act.MISSES, Part.DATA)));
  }

  /** A thread misses a variable's new value and then sees it. */
  public static Scenario earlyLoad(PathSegment loads, Optional<Site> setter) {
    return new Scenario(
        Shape.RELOAD,
        List.of(
            new Actor(List.of(new Action(Act.SETS, Part.SIGNAL, setter)), List.of()),
            Actor.of(loads, Act.MISSES, Part.SIGNAL, Act.SEES, Part.SIGNAL)));
  }

  /** A thread sees a variable set and then not, with or without a store that unsets it. */
  public static Scenario reload(PathSegment loads, Optional<Site> setter, Optional<Site> unsetter) {
    List<Actor> threads = new ArrayList<>();
    threads.add(new Actor(List.of(new Action(Act.SETS, Part.SIGNAL, setter)), List.of()));
    threads.add(Actor.of(loads, Act.SEES, Part.SIGNAL, Act.MISSES, Part.SIGNAL));
    unsetter.ifPresent(
        site ->
            threads.add(new Actor(List.of(Action.of(Act.UNSETS, Part.SIGNAL, site)), List.of())));
    return new Scenario(Shape.RELOAD, threads);
  }

  /** A handover whose reader is in view only as far as its load. */
  static Scenario handoverTo(PathSegment writer, Site load) {
    Actor reader =
        new Actor(
            List.of(
                Action.of(Act.SEES, Part.SIGNAL, load),
                new Action(Act.MISSES, Part.DATA, Optional.empty())),
            List.of(load.node()));
    return new Scenario(Shape.HANDOVER, List.of(Actor.writer(Optional.of(writer)), reader));
  }
}
