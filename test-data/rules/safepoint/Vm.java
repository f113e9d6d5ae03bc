package safepoint;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Stops the mutators. */
public final class Vm {
  private volatile boolean stop;
  final List<Mutator> all = new CopyOnWriteArrayList<>();

  boolean stopping() {
    return stop;
  }

  void block() {
    while (stop) {
      Thread.yield();
    }
  }

  public void pause(Runnable op) {
    stop = true;
    for (Mutator m : all) {
      while (m.state != 0) {
        Thread.onSpinWait();
      }
    }
    op.run();
    stop = false;
  }
}
