package dev.fencelint.model;

import static dev.fencelint.model.Relation.only;

import dev.fencelint.model.History.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** One choice of {@code rf} and {@code co}, and the axioms that judge it. */
final class Candidate {
  private final Skeleton skeleton;
  private final Program program;
  private final List<History> histories;
  private final int[] sources;
  private final Relation rf;
  private final Relation overwritten;
  private final Relation eco;
  private final Relation sw;
  private final Relation synchronised;
  private final Relation hb;

  /** {@code sources} gives the write that each event reads, or {@link History#NO_SOURCE}. */
  Candidate(Skeleton skeleton, List<History> histories, int[] sources) {
    this.skeleton = skeleton;
    this.program = skeleton.program;
    this.histories = List.copyOf(histories);
    this.sources = sources.clone();

    long[] co = new long[program.size];
    for (History history : histories) {
      long later = 0;
      for (int i = history.writes().size() - 1; i >= 0; i--) {
        int event = history.writes().get(i).event();
        co[event] = later;
        later |= only(event);
      }
    }
    long[] readers = new long[program.size];
    long[] fr = new long[program.size];
    for (int event = 0; event < program.size; event++) {
      if (sources[event] != History.NO_SOURCE) {
        readers[sources[event]] |= only(event);
        fr[event] = co[sources[event]] & ~only(event);
      }
    }
    rf = Relation.of(program.size, event -> readers[event]);
    overwritten = Relation.of(program.size, event -> co[event] | fr[event]);
    eco = rf.or(overwritten).repeated();
    // Only an update both ends and starts an rf edge, so rf+ is rf through a chain of updates.
    Relation direct = skeleton.releaseSide.then(rf.repeated()).then(skeleton.acquireSide);
    // JLS 17.4.4: a volatile write synchronises with every later volatile read of its variable.
    long volatiles = skeleton.volatiles;
    Relation overtaken = Relation.of(program.size, event -> co[event]).from(volatiles);
    sw = direct.or(overtaken.to(volatiles).then(rf).to(volatiles));
    // This is po?;sw;hb?, in a form that lets the two partial fences cut the po steps short.
    synchronised = skeleton.reach.then(sw).then(skeleton.reach).repeated();
    hb = program.po.or(synchronised);
  }

  boolean satisfies(Axiom axiom) {
    return switch (axiom) {
      case HAPPENS_BEFORE -> hb.isIrreflexive() && program.po.then(rf).isIrreflexive();
      case COHERENCE -> skeleton.firm.or(synchronised).then(eco).isIrreflexive();
      case ATOMICITY -> eco.from(skeleton.updates).isIrreflexive();
      case VOLATILE_ORDER -> skeleton.volatiles == 0 || psc().isAcyclic();
      case CAUSALITY -> skeleton.kept.optional().then(rf).isAcyclic();
      case CUMULATIVITY ->
          skeleton
              .released
              .optional()
              .then(rf.then(skeleton.kept.optional()).repeated())
              .then(overwritten)
              .isIrreflexive();
    };
  }

  private Relation psc() {
    long fences = skeleton.fullFences;
    Relation volatiles = Relation.identity(program.size).from(skeleton.volatiles);
    Relation start = volatiles.or(hb.from(fences));
    Relation end = volatiles.or(hb.to(fences));
    Relation poElsewhere = program.po.minus(program.sameVariable);
    Relation scbWithinHb =
        program.po.or(hb.and(program.sameVariable)).or(poElsewhere.then(hb).then(poElsewhere));
    // Cutting down to hb changes nothing unless the path runs through a partial fence, where a po
    // step beside an hb step may be one that the fence does not order.
    return start
        .then(scbWithinHb)
        .then(end)
        .and(hb)
        .or(start.then(overwritten).then(end))
        .or(hb.or(hb.then(eco).then(hb)).from(fences).to(fences));
  }

  Execution execution() {
    int[] values = new int[program.size];
    Map<String, List<Position>> coherence = new HashMap<>();
    for (int i = 0; i < histories.size(); i++) {
      List<Position> order = new ArrayList<>();
      for (Write write : histories.get(i).writes()) {
        values[write.event()] = write.value();
        position(write.event()).ifPresent(order::add);
      }
      coherence.put(program.variables.get(i), order);
    }
    List<Event> events = new ArrayList<>();
    List<Edge> swEdges = new ArrayList<>();
    for (int event = 0; event < program.positions.size(); event++) {
      Position position = program.positions.get(event);
      int source = sources[event];
      events.add(
          new Event(
              position,
              program.instruction(event),
              source == History.NO_SOURCE
                  ? Optional.empty()
                  : Optional.of(new Event.Read(values[source], position(source))),
              Relation.has(skeleton.writes, event)
                  ? OptionalInt.of(values[event])
                  : OptionalInt.empty()));
      for (long rest = sw.successors(event); rest != 0; rest &= rest - 1) {
        swEdges.add(new Edge(position, program.positions.get(Long.numberOfTrailingZeros(rest))));
      }
    }
    return new Execution(program.test, events, coherence, swEdges);
  }

  private Optional<Position> position(int event) {
    return program.isInitial(event) ? Optional.empty() : Optional.of(program.positions.get(event));
  }
}
