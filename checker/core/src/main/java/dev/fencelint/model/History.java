package dev.fencelint.model;

import java.util.List;

/**
 * What happens to one variable: its writes in coherence order, and what its other reads may see.
 *
 * @param writes the initial write first
 * @param reads the loads and failed CASes
 */
record History(List<Write> writes, List<Read> reads) {
  /** The source of a write that reads nothing. */
  static final int NO_SOURCE = -1;

  /** A write of {@code value}; an update has the write that it read as its {@code source}. */
  record Write(int event, int value, int source) {}

  /** A pure read, with the set of writes that would give it the result that the outcome asks. */
  record Read(int event, long sources) {}

  /** The number of ways to give each read one source, as a double because it can be huge. */
  double choices() {
    double choices = 1;
    for (Read read : reads) {
      choices *= Long.bitCount(read.sources());
    }
    return choices;
  }

  /** This history with a single source left for each read. */
  History firstChoice() {
    return new History(
        writes,
        reads.stream().map(r -> new Read(r.event(), Long.lowestOneBit(r.sources()))).toList());
  }
}
