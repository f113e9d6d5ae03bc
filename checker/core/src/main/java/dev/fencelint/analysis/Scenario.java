package dev.fencelint.analysis;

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
public record Scenario(Shape shape, List<Strand> threads) {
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
    /** Reads the new value. */
    SEES,
    /** Reads the value from before the new one, or the one that undoes it. */
    MISSES;

    public boolean writes() {
      return this == SETS || this == UNSETS;
    }
  }

  /** The part that a variable plays; moves with the same part are on the same variable. */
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
  public record Move(Act act, Part part, Optional<Site> site) {
    static Move of(Act act, Part part, Site site) {
      return new Move(act, part, Optional.of(site));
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
   * One thread's moves, in program order.
   *
   * @param path the nodes from its first move to its last; the fences among them count
   */
  public record Strand(List<Move> moves, List<Node> path) {
    /** Two moves at the ends of a path. */
    public static Strand of(Leg leg, Act firstAct, Part firstPart, Act lastAct, Part lastPart) {
      return new Strand(
          List.of(Move.of(firstAct, firstPart, leg.from()), Move.of(lastAct, lastPart, leg.to())),
          leg.path());
    }

    /** Whether nothing of it is in view. */
    public boolean isUnseen() {
      return path.isEmpty() && moves.stream().allMatch(move -> move.site().isEmpty());
    }

    private boolean runs(Site site) {
      return moves.stream().anyMatch(move -> move.site().equals(Optional.of(site)))
          || (site.node().event() instanceof Fence && path.contains(site.node()));
    }

    private Strand along(List<Node> nodes) {
      return new Strand(moves, nodes);
    }

    private static Strand writer(Optional<Leg> leg) {
      return leg.map(known -> of(known, Act.SETS, Part.DATA, Act.SETS, Part.SIGNAL))
          .orElse(unseen(Act.SETS, Part.DATA, Act.SETS, Part.SIGNAL));
    }

    private static Strand reader(Optional<Leg> leg, Part signal) {
      return leg.map(known -> of(known, Act.SEES, signal, Act.MISSES, Part.DATA))
          .orElse(unseen(Act.SEES, signal, Act.MISSES, Part.DATA));
    }

    private static Strand unseen(Act firstAct, Part firstPart, Act lastAct, Part lastPart) {
      return new Strand(
          List.of(
              new Move(firstAct, firstPart, Optional.empty()),
              new Move(lastAct, lastPart, Optional.empty())),
          List.of());
    }
  }

  public Stream<Move> moves() {
    return threads.stream().flatMap(strand -> strand.moves().stream());
  }

  /** The threads that run an access or a fence; two may run the same code. */
  public List<Integer> threadsOf(Site site) {
    return IntStream.range(0, threads.size())
        .filter(thread -> threads.get(thread).runs(site))
        .boxed()
        .toList();
  }

  /** One thread writes data and then a signal; another sees the signal and misses the data. */
  public static Scenario handover(Optional<Leg> writer, Optional<Leg> reader) {
    return new Scenario(
        Shape.HANDOVER, List.of(Strand.writer(writer), Strand.reader(reader, Part.SIGNAL)));
  }

  /** A handover by way of a thread that receives the signal and passes it on. */
  public static Scenario relay(Leg middle, Optional<Leg> reader) {
    Strand passer = Strand.of(middle, Act.SEES, Part.SIGNAL, Act.SETS, Part.RELAY);
    return new Scenario(
        Shape.HANDOVER,
        List.of(Strand.writer(Optional.empty()), passer, Strand.reader(reader, Part.RELAY)));
  }

  /** One thread changes a version and then data; another sees that data and misses the version. */
  static Scenario validation(Leg writer, Leg reader) {
    return new Scenario(
        Shape.VALIDATION, handover(Optional.of(writer), Optional.of(reader)).threads());
  }

  /** A validation whose data the callers of both sides access. */
  public static Scenario validationForCallers(Site bump, Site check) {
    List<Node> toFence =
        bump.paths()
            .find(bump.node(), Publications::isStoreFence, node -> false)
            .map(Trail::nodes)
            .orElse(List.of());
    Strand writer =
        new Strand(
            List.of(
                Move.of(Act.SETS, Part.DATA, bump),
                new Move(Act.SETS, Part.SIGNAL, Optional.empty())),
            toFence);
    Optional<Leg> reader =
        Leg.between(check.at(check.graph().entry()), check, Follows::isLoadFence);
    return new Scenario(Shape.VALIDATION, List.of(writer, Strand.reader(reader, Part.SIGNAL)));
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
              Strand.unseen(Act.SETS, Part.DATA, Act.MISSES, Part.SIGNAL).along(path),
              Strand.unseen(Act.SETS, Part.SIGNAL, Act.MISSES, Part.DATA)));
    }
    Strand writer = Strand.writer(Optional.empty());
    Strand reader = Strand.reader(Optional.empty(), Part.SIGNAL);
    return new Scenario(
        Shape.HANDOVER,
        kind.ordersLoads()
            ? List.of(writer, reader.along(path))
            : List.of(writer.along(path), reader));
  }

  /** The signal is written before the data. */
  public static Scenario lateWrite(Leg writer, Leg reader) {
    return new Scenario(
        Shape.LATE_WRITE,
        List.of(
            Strand.of(writer, Act.SETS, Part.SIGNAL, Act.SETS, Part.DATA),
            Strand.reader(Optional.of(reader), Part.SIGNAL)));
  }

  /** Each of two threads writes one variable, and misses the other's write. */
  public static Scenario handshake(Leg one, Leg other) {
    return new Scenario(
        Shape.HANDSHAKE,
        List.of(
            Strand.of(one, Act.SETS, Part.DATA, Act.MISSES, Part.SIGNAL),
            Strand.of(other, Act.SETS, Part.SIGNAL, Act.MISSES, Part.DATA)));
  }

  /** A thread misses a variable's new value and then sees it. */
  public static Scenario earlyLoad(Leg loads, Optional<Site> setter) {
    return new Scenario(
        Shape.RELOAD,
        List.of(
            new Strand(List.of(new Move(Act.SETS, Part.SIGNAL, setter)), List.of()),
            Strand.of(loads, Act.MISSES, Part.SIGNAL, Act.SEES, Part.SIGNAL)));
  }

  /** A thread sees a variable set and then not, with or without a store that unsets it. */
  public static Scenario reload(Leg loads, Optional<Site> setter, Optional<Site> unsetter) {
    List<Strand> threads = new ArrayList<>();
    threads.add(new Strand(List.of(new Move(Act.SETS, Part.SIGNAL, setter)), List.of()));
    threads.add(Strand.of(loads, Act.SEES, Part.SIGNAL, Act.MISSES, Part.SIGNAL));
    unsetter.ifPresent(
        site ->
            threads.add(new Strand(List.of(Move.of(Act.UNSETS, Part.SIGNAL, site)), List.of())));
    return new Scenario(Shape.RELOAD, threads);
  }
}
