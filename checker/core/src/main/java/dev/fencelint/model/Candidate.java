package dev.fencelint.model;

import dev.fencelint.model.History.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;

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

    Relation co = Relation.of(program.size, draft -> histories.forEach(h -> order(h, draft)));
    rf = Relation.of(program.size, draft -> link(sources, (read, write) -> draft.add(write, read)));
    Relation readsFrom = Relation.of(program.size, draft -> link(sources, draft::add));
    Relation fr = readsFrom.then(co).minus(Relation.identity(program.size));
    overwritten = co.or(fr);
    eco = rf.or(overwritten).repeated();
    // Only an update both ends and starts an rf edge, so rf+ is rf through a chain of updates.
    Relation direct = skeleton.releaseSide.then(rf.repeated()).then(skeleton.acquireSide);
    // JLS 17.4.4: a volatile write synchronises with every later volatile read of its variable.
    EventSet volatiles = skeleton.volatiles;
    Relation overtaken = co.from(volatiles);
    sw = direct.or(overtaken.to(volatiles).then(rf).to(volatiles));
    // This is po?;sw;hb?, in a form that lets the two partial fences cut the po steps short.
    synchronised = skeleton.reach.then(sw).then(skeleton.reach).repeated();
    hb = program.po.or(synchronised);
  }

  private static void order(History history, Relation co) {
    List<Write> writes = history.writes();
    for (int later = 1; later < writes.size(); later++) {
      for (int earlier = 0; earlier < later; earlier++) {
        co.add(writes.get(earlier).event(), writes.get(later).event());
      }
    }
  }

  private static void link(int[] sources, BiConsumer<Integer, Integer> readAndWrite) {
    for (int event = 0; event < sources.length; event++) {
      if (sources[event] != History.NO_SOURCE) {
        readAndWrite.accept(event, sources[event]);
      }
    }
  }

  boolean satisfies(Axiom axiom) {
    return switch (axiom) {
      case HAPPENS_BEFORE -> hb.isIrreflexive() && program.po.then(rf).isIrreflexive();
      case COHERENCE -> skeleton.firm.or(synchronised).then(eco).isIrreflexive();
      case ATOMICITY -> eco.from(skeleton.updates).isIrreflexive();
      case VOLATILE_ORDER -> skeleton.volatiles.isEmpty() || psc().isAcyclic();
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
    EventSet fences = skeleton.fullFences;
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
              skeleton.writes.contains(event)
                  ? OptionalInt.of(values[event])
                  : OptionalInt.empty()));
      for (int other = 0; other < program.positions.size(); other++) {
        if (sw.has(event, other)) {
          swEdges.add(new Edge(position, program.positions.get(other)));
        }
      }
    }
    return new Execution(program.test, events, coherence, swEdges);
  }

  private Optional<Position> position(int event) {
    return program.isInitial(event) ? Optional.empty() : Optional.of(program.positions.get(event));
  }
}
