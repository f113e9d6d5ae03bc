package storeload;

import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;

/** The call that both sides can skip has a result, which they drop. */
public class Cancellation {
  final AtomicReference<Future<?>> task = new AtomicReference<>();
  volatile boolean closed;

  void start(Future<?> f) {
    task.lazySet(f); // expect: MissingStoreLoadFence: 'closed' may be
    if (closed) f.cancel(true);
  }

  void close() {
    closed = true;
    Future<?> f = task.get();
    if (f != null) f.cancel(true);
  }
}
