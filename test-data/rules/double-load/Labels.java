package doubleload;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;

/** What no ordering would mend, or nothing relies on, needs the pedantic profile. */
class Labels {
  private static List<String> names;
  private static Map<String, String> aliases;

  private final AtomicReference<Object> label = new AtomicReference<>();

  static void name(String name) {
    if (names == null) {
      names = new ArrayList<>(); // expect-pedantic: MissingRelease: the new object in 'names'
    }
    names.add(name); // expect-pedantic: DoubleRelaxedLoad: 'names' is loaded twice
  }

  static void alias(String name) {
    if (aliases == null) {
      aliases = new ConcurrentHashMap<>(64); // expect-pedantic: MissingRelease: the new object in 'aliases'
    }
    aliases.put(name, name); // expect-pedantic: DoubleRelaxedLoad: 'aliases' is loaded twice
  }

  public void label(Object value) {
    label.setOpaque(value);
  }

  public Object label() {
    return label.getOpaque(); // expect-pedantic: MissingAcquire: callers may read
  }
}
