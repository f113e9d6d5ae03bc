package latewrite;

import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

public class Registry {
  static final class Entry { String name; int port; }

  private volatile Entry latest;
  private final ConcurrentMap<String, Entry> entries = new ConcurrentHashMap<>();

  public void throughField(String name) {
    latest = new Entry();
    latest.name = name; // expect: WriteAfterPublish: 'name' is first written after
  }

  public int length() {
    Entry entry = latest;
    return entry == null ? 0 : entry.name.length();
  }

  public void intoMap(String key, int port) {
    Entry entry = new Entry();
    entries.put(key, entry);
    entry.port = port; // expect: WriteAfterPublish: 'port' is first written after
  }

  public int port(String key) {
    Entry entry = entries.get(key);
    return entry == null ? -1 : entry.port;
  }
}
