package dev.fencelint.gc;

/**
 * A variable that holds a reference, at first null, and keeps its object alive. Any mutator of its
 * heap may use it. Programs name objects only through roots, so no address outlives a pause.
 */
public final class Root {
  private final Heap heap;
  private final int number;

  Root(Heap heap, int number) {
    this.heap = heap;
    this.number = number;
  }

  static int slotOf(int number) {
    return Memory.NULL + 1 + number;
  }

  int slotIn(Heap user) {
    if (user != heap) {
      throw new IllegalArgumentException(this + " belongs to another heap");
    }
    return slotOf(number);
  }

  @Override
  public String toString() {
    return "root " + number;
  }
}
