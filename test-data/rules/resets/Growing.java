package resets;

import java.util.Arrays;

/** A subclass that locks says nothing of the class that it extends. */
public class Growing {
  int[] items = new int[4];

  public void grow() {
    items = Arrays.copyOf(items, items.length * 2); // expect-pedantic: MissingRelease: the new object
  }

  public int first() { return items[0]; }

  public static class Locked extends Growing {
    @Override public synchronized void grow() { super.grow(); }
  }
}
