package dev.fencelint.bench;

/** A benchmark that can also run outside JMH, where its operations are counted. */
public interface Workload {
  void run();

  /** Returns how many objects one {@link #run} allocates or moves. */
  int objects();
}
