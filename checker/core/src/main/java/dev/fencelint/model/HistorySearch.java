package dev.fencelint.model;

import static dev.fencelint.model.EventSet.has;
import static dev.fencelint.model.EventSet.only;

import dev.fencelint.model.History.Read;
import dev.fencelint.model.History.Write;
import dev.fencelint.model.Instruction.Cas;
import dev.fencelint.model.Instruction.Load;
import dev.fencelint.model.Instruction.Store;
import dev.fencelint.model.Instruction.Update;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds the histories of one variable that agree with the outcome. Operands are constants, so no
 * variable's values depend on another's, and each can be searched alone.
 */
final class HistorySearch {
  private final Program program;
  private final String variable;
  private final boolean coherentOnly;
  private final int enough;
  private final long accesses;
  private final long writers;
  private final long certainWriters;
  private final List<Write> writes = new ArrayList<>();
  private final List<History> found = new ArrayList<>();
  private int steps;

  private HistorySearch(Program program, String variable, boolean coherentOnly, int enough) {
    this.program = program;
    this.variable = variable;
    this.coherentOnly = coherentOnly;
    this.enough = enough;
    accesses = program.accessesOf(variable);
    writers = accesses & ~program.where(Load.class::isInstance).word(0);
    certainWriters = writers & ~program.where(Cas.class::isInstance).word(0);
  }

  /**
   * Every history in which each thread's writes keep their order and each update reads the write
   * just before it, since the axioms reject all others. Empty if there are too many to list.
   */
  static Optional<List<History>> coherent(Program program, String variable) {
    HistorySearch search = new HistorySearch(program, variable, true, Model.MAX_CANDIDATES + 1);
    search.run();
    return search.stopped() ? Optional.empty() : Optional.of(search.found);
  }

  /** A history that need not be coherent, to show why an outcome with no other is forbidden. */
  static Optional<History> any(Program program, String variable) {
    HistorySearch search = new HistorySearch(program, variable, false, 1);
    search.run();
    return search.found.stream().findFirst();
  }

  private void run() {
    append(new Write(program.initialWrite(variable), 0, History.NO_SOURCE), 0);
  }

  private boolean stopped() {
    return found.size() >= enough || steps > Model.MAX_SEARCH_STEPS;
  }

  private void append(Write write, long placedBefore) {
    if (stopped()) {
      return;
    }
    steps++;
    writes.add(write);
    long placed = placedBefore | only(write.event());
    if ((certainWriters & ~placed) == 0 && program.mayEndAs(variable, write.value())) {
      addReads(accesses & ~placed);
    }
    for (long rest = writers & ~placed; rest != 0; rest &= rest - 1) {
      int event = Long.numberOfTrailingZeros(rest);
      if (!coherentOnly || keepsThreadOrder(event, placed)) {
        tryNext(event, placed);
      }
    }
    writes.remove(writes.size() - 1);
  }

  private boolean keepsThreadOrder(int event, long placed) {
    for (long rest = certainWriters & ~placed; rest != 0; rest &= rest - 1) {
      if (has(program.po.successors(Long.numberOfTrailingZeros(rest)), event)) {
        return false;
      }
    }
    return (program.po.successors(event) & placed) == 0;
  }

  private void tryNext(int event, long placed) {
    Instruction instruction = program.instruction(event);
    if (instruction instanceof Store store) {
      append(new Write(event, store.value(), History.NO_SOURCE), placed);
      return;
    }
    int last = writes.size() - 1;
    for (int i = last; i >= (coherentOnly ? last : 0); i--) {
      Write source = writes.get(i);
      int old = source.value();
      if (instruction instanceof Update update && program.mayYield(event, old)) {
        append(new Write(event, update.apply(old), source.event()), placed);
      } else if (instruction instanceof Cas cas
          && old == cas.expected()
          && program.mayYield(event, cas.result(old, true))) {
        append(new Write(event, cas.value(), source.event()), placed);
      }
    }
  }

  private void addReads(long pureReads) {
    List<Read> reads = new ArrayList<>();
    for (long rest = pureReads; rest != 0; rest &= rest - 1) {
      int event = Long.numberOfTrailingZeros(rest);
      long sources = 0;
      for (Write write : writes) {
        if (mayOnlyRead(event, write.value())) {
          sources |= only(write.event());
        }
      }
      if (sources == 0) {
        return;
      }
      reads.add(new Read(event, sources));
    }
    found.add(new History(List.copyOf(writes), reads));
  }

  private boolean mayOnlyRead(int event, int value) {
    return program.instruction(event) instanceof Cas cas
        ? cas.mayFailOn(value) && program.mayYield(event, cas.result(value, false))
        : program.mayYield(event, value);
  }
}
