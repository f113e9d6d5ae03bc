package example;

import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/** Settings that one thread reloads while others read them. */
public final class Settings {
  private final AtomicReference<Map<String, String>> current = new AtomicReference<>();

  public void reload(Map<String, String> values) {
    current.set(Map.copyOf(values));
  }

  /** The bug: the second load may return null after the first did not. Load once, with acquire. */
  public String get(String key) {
    return current.getPlain() == null ? null : current.getPlain().get(key);
  }
}
