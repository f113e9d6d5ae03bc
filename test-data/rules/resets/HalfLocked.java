package resets;

import java.util.ArrayList;
import java.util.List;

/** A lock says nothing of a field that is also set without it, set up by its reader, or copied. */
public class HalfLocked {
  private String name;
  private StringBuilder line;
  private List<String> tags = new ArrayList<>();

  public void rename(String next) {
    name = next;
  }

  public synchronized void forget() {
    name = null;
  }

  public int nameLength() {
    return name == null ? 0 : name.length(); // expect-pedantic: DoubleRelaxedLoad: loaded twice
  }

  public synchronized void open(boolean wanted) {
    if (wanted) {
      line = new StringBuilder(); // expect-pedantic: MissingRelease: the new object in 'line'
    } else {
      line = null;
    }
  }

  public int lineLength(boolean wanted) {
    open(wanted);
    return line == null ? 0 : line.length(); // expect-pedantic: DoubleRelaxedLoad: loaded twice
  }

  public synchronized void takeTagsOf(HalfLocked other) {
    tags = new ArrayList<>(other.tags); // expect-pedantic: MissingRelease: the new object in 'tags'
  }

  public int tagCount() {
    return tags.size();
  }
}
