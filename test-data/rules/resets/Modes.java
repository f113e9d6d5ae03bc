package resets;

import java.util.concurrent.atomic.AtomicInteger;

/** One variable in several modes, each behind a conversion. */
public class Modes {
  private final AtomicInteger value = new AtomicInteger();

  public boolean compareAndSet(boolean expected, boolean wanted) { return value.compareAndSet(expected ? 1 : 0, wanted ? 1 : 0); }

  public void setRelease(boolean wanted) { value.setRelease(wanted ? 1 : 0); }

  public void setOpaque(boolean wanted) { value.setOpaque(wanted ? 1 : 0); }
}
