package benign;

import java.util.AbstractSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.Set;

/** Lazily made views whose own state is final, whatever they extend. */
public class Skeletons {
  private static Set<String> empty;

  public static Set<String> empty() {
    Set<String> result = empty;
    return result == null ? empty = new None() : result;
  }

  private static final class None extends AbstractSet<String> {
    @Override
    public Iterator<String> iterator() { return Collections.emptyIterator(); }

    @Override
    public int size() { return 0; }
  }
}
