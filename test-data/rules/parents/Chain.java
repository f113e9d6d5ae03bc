package parents;

import java.util.concurrent.atomic.AtomicReference;

/** A loop that climbs final fields makes a value the holder of itself. */
final class Chain {
  static final class Item {
    int size;
  }

  private final Chain parent;
  private final AtomicReference<Item> latest = new AtomicReference<>();
  private Item kept;

  Chain(Chain parent) {
    this.parent = parent;
  }

  void add(int size) {
    Chain root = this;
    while (root.parent != null) {
      root = root.parent;
    }
    Item item = new Item();
    item.size = size;
    root.kept = item;
    latest.set(item);
  }

  int size() {
    return latest.get().size;
  }
}
