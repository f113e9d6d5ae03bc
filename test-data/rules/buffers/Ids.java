package buffers;

import dev.fencelint.annotations.ThreadLocalBuffer;
import java.util.concurrent.atomic.AtomicLong;

public class Ids {
  @ThreadLocalBuffer
  static final class Block {
    long next;
    int left;

    boolean hasMore() { return left > 0; }

    long take() { left--; return next++; }

    void reset(long first) { next = first; left = 64; }
  }

  @ThreadLocalBuffer
  static final class Permits { int left; }

  private final AtomicLong shared = new AtomicLong();

  long asksFirst(Block block) {
    if (block.hasMore()) { return block.take(); }
    return shared.getAndIncrement(); // expect: BufferNeverRefilled: contends on 'shared'
  }

  long refills(Block block) {
    if (!block.hasMore()) { block.reset(shared.getAndAdd(64)); }
    return block.take();
  }

  void countsDown(Permits permits) {
    if (permits.left > 0) {
      permits.left--;
      return;
    }
    shared.addAndGet(-64);
    permits.left = 63;
  }
}
