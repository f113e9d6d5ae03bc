package failedcas;

import java.util.concurrent.atomic.AtomicReference;

/** The methods of Object read the state of whichever class overrides them. */
class ObjectMethods {
  private final AtomicReference<Object> first = new AtomicReference<>();

  int hash(String text) {
    Object seen = first.compareAndExchangeRelease(null, new StringBuilder(text));
    return seen == null ? 0 : seen.hashCode(); // expect: FailedCasWithoutAcquire: may read the state
  }

  void wake(String text) {
    Object seen = first.compareAndExchangeRelease(null, new StringBuilder(text));
    if (seen != null) {
      synchronized (seen) {
        seen.notifyAll();
      }
    }
  }
}
