package latewrite;

import java.util.Hashtable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A collection that is safe for threads can still be found before it is complete. */
final class LazyTables {
  private static volatile Hashtable<String, Integer> formats;
  private static volatile Map<String, Integer> units;
  private static volatile Map<String, Integer> seen;

  static Integer format(String name) {
    if (formats == null) {
      synchronized (LazyTables.class) {
        if (formats == null) {
          formats = new Hashtable<>(); // expect: WriteAfterPublish: filled only after
          formats.put("iso", 1);
        }
      }
    }
    return formats.get(name);
  }

  static Integer unit(String name) {
    if (units == null) {
      synchronized (LazyTables.class) {
        if (units == null) {
          units = new ConcurrentHashMap<>(); // expect: WriteAfterPublish: filled only after
          units.put("metre", 1);
        }
      }
    }
    return units.get(name);
  }

  static void see(String name) {
    if (seen == null) {
      synchronized (LazyTables.class) {
        if (seen == null) {
          seen = new ConcurrentHashMap<>();
        }
      }
    }
    seen.put(name, 1);
  }
}
