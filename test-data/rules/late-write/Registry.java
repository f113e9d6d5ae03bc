package latewrite;


public class Registry {
  static final class Entry { String name; }

  private volatile Entry latest;

  public void throughField(String name) {
    latest = new Entry();
    latest.name = name; // expect: WriteAfterPublish: 'name' is first written after
  }

  public int length() {
    Entry entry = latest;
    return entry == null ? 0 : entry.name.length();
  }

}
