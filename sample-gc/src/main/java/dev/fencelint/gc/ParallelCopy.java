package dev.fencelint.gc;

/** One stop-the-world collection: workers copy whatever the roots reach. */
final class ParallelCopy {
  private final Memory memory;
  private final HeapConfig config;
  private final Space survivors;
  private final SharedWork sharedWork;

  ParallelCopy(Memory memory, HeapConfig config, Space survivors) {
    this.memory = memory;
    this.config = config;
    this.survivors = survivors;
    this.sharedWork = new SharedWork(config.workers());
  }

  /** Runs one worker's share, and returns what that worker copied. */
  Census work(int worker) {
    IntStack slots = new IntStack();
    Evacuator evacuator =
        new Evacuator(memory, new Allocator(survivors, config.bufferWords()), slots);
    for (int root = worker; root < config.roots(); root += config.workers()) {
      slots.push(Root.slotOf(root));
    }
    try {
      do {
        while (!slots.isEmpty()) {
          evacuator.update(slots.pop());
          sharedWork.share(slots);
        }
      } while (sharedWork.take(slots));
    } finally {
      sharedWork.finish();
    }
    return evacuator.copied();
  }
}
