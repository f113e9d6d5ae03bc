package dev.fencelint.gc;

/**
 * One concurrent collection: beside the running mutators, workers move every marked object and heal
 * every slot. When they finish, nothing refers to an original.
 */
final class ConcurrentRelocation {
  private final Memory memory;
  private final HeapConfig config;
  private final LiveSet live;
  private final Epoch epoch;

  ConcurrentRelocation(Memory memory, HeapConfig config, LiveSet live, Epoch epoch) {
    this.memory = memory;
    this.config = config;
    this.live = live;
    this.epoch = epoch;
  }

  /** Runs one worker's share, and returns how many objects that worker copied. */
  int work(int worker) {
    LoadBarrier barrier = epoch.newBarrier();
    for (int root = worker; root < config.roots(); root += config.workers()) {
      barrier.load(Root.slotOf(root));
    }
    for (int index = shareStart(worker); index < shareStart(worker + 1); index++) {
      int copy = barrier.forward(live.get(index));
      int references = Header.references(memory.read(copy));
      for (int field = 0; field < references; field++) {
        barrier.load(Header.slot(copy, field));
      }
    }
    return barrier.relocatedObjects();
  }

  private int shareStart(int worker) {
    return (int) ((long) live.size() * worker / config.workers());
  }
}
