package storeload;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** Whichever of the two comes second must run the callback. */
public class Promise {
  private final AtomicReference<String> result = new AtomicReference<>();
  private final AtomicReference<Consumer<String>> callback = new AtomicReference<>();

  public void complete(String value) {
    result.setRelease(value); // expect: MissingStoreLoadFence: neither makes the call
    Consumer<String> listener = callback.getAcquire();
    if (listener != null) { listener.accept(value); }
  }

  public void listen(Consumer<String> listener) {
    callback.set(listener);
    String value = result.get();
    if (value != null) { listener.accept(value); }
  }
}
