package flags;

/** What an inner loop does is part of each round of the outer one. */
public final class NestedLoops {
  private int first;
  private int second;
  private boolean stop;
  private volatile long total;
  private long sum;

  public void add() {
    first++;
    stop = true;
  }

  public void drain() {
    while (first > 0 || second > 0) {
      while (first > 0) { first--; second++; }
      while (second > 0) { second--; }
    }
  }

  public void drainThrough(Runnable task) {
    while (first > 0) {
      while (first > 0) { task.run(); }
    }
  }

  public void countInTheOpen(int[] values) {
    while (!stop) {
      Thread.yield();
      for (int value : values) { total = value; }
    }
  }

  public void count(int[] values) {
    while (!stop) { // expect: PlainSpinLoop: may never see 'stop' change
      for (int value : values) { sum += value; }
    }
  }
}
