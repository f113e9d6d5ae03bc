package dev.fencelint.flow;

import dev.fencelint.ir.Bound;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Hears of the searches that checking one method takes, and of the bounds that they meet. */
public final class Cuts {
  private final Set<Bound> met = EnumSet.noneOf(Bound.class);
  private boolean hasSearched;

  public void meet(Bound bound) {
    met.add(bound);
  }

  void search() {
    hasSearched = true;
  }

  public boolean hasSearched() {
    return hasSearched;
  }

  public List<Bound> bounds() {
    return List.copyOf(met);
  }

  /** Starts afresh, for the next method. */
  public void clear() {
    met.clear();
    hasSearched = false;
  }
}
