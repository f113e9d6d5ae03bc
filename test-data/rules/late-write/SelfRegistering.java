package latewrite;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The object is in the map before its final field is set. */
public final class SelfRegistering {
  static final Map<String, SelfRegistering> ALL = new ConcurrentHashMap<>();
  private final long[] buckets;

  SelfRegistering(String n) {
    ALL.put(n, this);
    buckets = new long[8]; // expect: WriteAfterPublish: thread from finding it unset
  }

  public static void make(String n) {
    new SelfRegistering(n);
  }

  public static int width(String n) {
    SelfRegistering m = ALL.get(n);
    return m == null ? 0 : m.buckets.length;
  }
}
