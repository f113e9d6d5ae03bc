package closures;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The key extractor runs inside sort, under the monitor. */
public final class SortUnderLock {
  private final List<String> names = new ArrayList<>();
  private String prefix;

  public synchronized void prefix(String p) {
    prefix = p;
  }

  public synchronized void go() {
    names.sort(Comparator.comparing(n -> prefix == null ? 0 : prefix.length())); // expect-pedantic: DoubleRelaxedLoad: is not coherent
  }
}
