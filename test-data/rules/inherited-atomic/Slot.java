package inheritedatomic;

import java.util.concurrent.atomic.AtomicReference;

/** The variable is the value that the class inherits. */
final class Slot extends AtomicReference<Slot.Item> {
  private static final long serialVersionUID = 1;

  static final class Item { int size; }

  void publish() {
    Item item = new Item();
    item.size = 1;
    setPlain(item); // expect: MissingRelease: the new object in 'Slot.value'
  }

  static int size(Slot slot) { return slot.get().size; }
}
