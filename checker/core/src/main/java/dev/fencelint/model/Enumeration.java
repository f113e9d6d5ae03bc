package dev.fencelint.model;

import dev.fencelint.model.History.Read;
import dev.fencelint.model.History.Write;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Combines the variables' histories into candidates, until one satisfies every axiom. */
final class Enumeration {
  private final Program program;
  private final Set<Axiom> axioms;
  private final List<List<History>> histories;
  private final List<History> chosen = new ArrayList<>();
  private @Nullable Skeleton skeleton;
  private @Nullable Candidate allowed;
  private Verdict.@Nullable Rejection closest;

  private Enumeration(Program program, Set<Axiom> axioms, List<List<History>> histories) {
    this.program = program;
    this.axioms = axioms;
    this.histories = histories;
  }

  static Verdict decide(LitmusTest test, Set<Axiom> axioms) {
    int instructions = test.threads().stream().mapToInt(List::size).sum();
    if (instructions > Model.MAX_INSTRUCTIONS) {
      return tooLarge(
          "it has %,d instructions, and the limit is %,d", instructions, Model.MAX_INSTRUCTIONS);
    }
    Program program = new Program(test);
    List<List<History>> histories = new ArrayList<>();
    double candidates = 1;
    for (String variable : program.variables) {
      Optional<List<History>> found = HistorySearch.coherent(program, variable);
      if (found.isEmpty()) {
        return tooLarge(
            "the writes of '%s' have too many orders: the limits are %,d candidate executions and"
                + " %,d search steps",
            variable, Model.MAX_CANDIDATES, Model.MAX_SEARCH_STEPS);
      }
      histories.add(found.get());
      candidates *= found.get().stream().mapToDouble(History::choices).sum();
    }
    if (candidates > Model.MAX_CANDIDATES) {
      return tooLarge(
          "it has %,.0f candidate executions, and the limit is %,d",
          candidates, Model.MAX_CANDIDATES);
    }
    if (candidates == 0) {
      return incoherent(program, axioms, histories);
    }
    return new Enumeration(program, axioms, histories).verdict();
  }

  private static Verdict tooLarge(String format, Object... arguments) {
    return new Verdict.TooLarge(String.format(Locale.ROOT, format, arguments));
  }

  /** The outcome is already forbidden; judging one incoherent candidate tells the user why. */
  private static Verdict incoherent(
      Program program, Set<Axiom> axioms, List<List<History>> coherent) {
    List<List<History>> single = new ArrayList<>();
    for (int i = 0; i < coherent.size(); i++) {
      String variable = program.variables.get(i);
      Optional<History> history =
          coherent.get(i).stream().findFirst().or(() -> HistorySearch.any(program, variable));
      if (history.isEmpty()) {
        return new Verdict.Forbidden(Optional.empty());
      }
      single.add(List.of(history.get().firstChoice()));
    }
    return new Enumeration(program, axioms, single).verdict();
  }

  private Verdict verdict() {
    chooseHistories();
    return allowed == null
        ? new Verdict.Forbidden(Optional.ofNullable(closest))
        : new Verdict.Allowed(allowed.execution());
  }

  private void chooseHistories() {
    if (chosen.size() == histories.size()) {
      chooseSources();
      return;
    }
    for (History history : histories.get(chosen.size())) {
      chosen.add(history);
      chooseHistories();
      chosen.remove(chosen.size() - 1);
      if (allowed != null) {
        return;
      }
    }
  }

  private void chooseSources() {
    int[] sources = new int[program.size];
    Arrays.fill(sources, History.NO_SOURCE);
    List<Read> reads = new ArrayList<>();
    long writes = 0;
    for (History history : chosen) {
      reads.addAll(history.reads());
      for (Write write : history.writes()) {
        writes |= EventSet.only(write.event());
        sources[write.event()] = write.source();
      }
    }
    if (skeleton == null || skeleton.writes.word(0) != writes) {
      long written = writes;
      skeleton = new Skeleton(program, EventSet.of(program.size, e -> EventSet.has(written, e)));
    }
    chooseSources(skeleton, reads, sources);
  }

  private void chooseSources(Skeleton skeleton, List<Read> open, int[] sources) {
    if (open.isEmpty()) {
      judge(new Candidate(skeleton, chosen, sources));
      return;
    }
    Read read = open.get(0);
    for (long rest = read.sources(); rest != 0 && allowed == null; rest &= rest - 1) {
      sources[read.event()] = Long.numberOfTrailingZeros(rest);
      chooseSources(skeleton, open.subList(1, open.size()), sources);
    }
  }

  private void judge(Candidate candidate) {
    for (Axiom axiom : axioms) {
      if (!candidate.satisfies(axiom)) {
        // The candidate that passes the most axioms is the one a reader is likeliest to expect.
        if (closest == null || axiom.compareTo(closest.axiom()) > 0) {
          closest = new Verdict.Rejection(candidate.execution(), axiom);
        }
        return;
      }
    }
    allowed = candidate;
  }
}
