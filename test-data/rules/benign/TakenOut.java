package benign;

import java.util.HashMap;
import java.util.Map;

/** The object leaves the map under the lock, so every write comes before these reads. */
public final class TakenOut {
  private final Map<String, Sub> subs = new HashMap<>();

  private static final class Sub {
    String last;

    int len() {
      return last == null ? 0 : last.length(); // expect-pedantic: DoubleRelaxedLoad: is not coherent
    }
  }

  public synchronized void put(String k, String v) {
    Sub s = subs.get(k);
    if (s == null) {
      subs.put(k, s = new Sub());
    }
    s.last = v;
  }

  public int drop(String k) {
    Sub s;
    synchronized (this) {
      s = subs.remove(k);
    }
    return s == null ? 0 : s.len();
  }
}
