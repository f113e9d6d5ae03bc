package overridden;

import java.util.concurrent.atomic.AtomicReferenceArray;

/** Its readers acquire the slot itself, which the subclass's do not need to. */
abstract class Box {
  protected final AtomicReferenceArray<StringBuilder> slots = new AtomicReferenceArray<>(1);

  public StringBuilder peek() {
    return slots.getAcquire(0);
  }

  public int size() {
    StringBuilder first = peek();
    return first == null ? 0 : first.length();
  }
}
