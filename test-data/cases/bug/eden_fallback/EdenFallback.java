package bug.eden_fallback;

import java.util.concurrent.atomic.AtomicInteger;

final class EdenFallback {
  @interface ThreadLocalBuffer {}

  @ThreadLocalBuffer
  static final class Buffer {
    private int top;
    private int end;

    int allocate(int size) {
      if (end - top < size) {
        return -1;
      }
      top += size;
      return top - size;
    }

    void refill(int start, int size) {
      top = start;
      end = start + size;
    }
  }

  private static final int BUFFER_SIZE = 4096;

  private final AtomicInteger edenTop = new AtomicInteger();

  Buffer firstBuffer() {
    Buffer buffer = new Buffer();
    buffer.refill(edenTop.getAndAdd(BUFFER_SIZE), BUFFER_SIZE);
    return buffer;
  }

  int allocate(Buffer buffer, int size) {
    int address = buffer.allocate(size);
    if (address >= 0) {
      return address;
    }
    return edenTop.getAndAdd(size); // expect: BufferNeverRefilled: every request contends on 'edenTop'
  }
}
