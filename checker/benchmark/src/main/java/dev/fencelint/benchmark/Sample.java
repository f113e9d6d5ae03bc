package dev.fencelint.benchmark;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Repeated measurements of one quantity, in the order in which they were taken. */
record Sample(List<Double> values) {
  /** Pairs the values by round, so that a change in the machine's speed mostly cancels out. */
  Sample over(Sample base) {
    return new Sample(
        IntStream.range(0, values.size())
            .mapToObj(round -> values.get(round) / base.values.get(round))
            .toList());
  }

  double median() {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  /** The least value that this many percent of them do not exceed. */
  double percentile(int percent) {
    int rank = (values.size() * percent + 99) / 100;
    return values.stream().sorted().toList().get(Math.max(1, rank) - 1);
  }

  /** The median, then the range if there is more than one value. */
  String describe(String unit) {
    String median = String.format(Locale.ROOT, "%.2f%s", median(), unit);
    return values.size() == 1
        ? median
        : String.format(Locale.ROOT, "%s (%.2f to %.2f)", median, percentile(0), percentile(100));
  }
}
