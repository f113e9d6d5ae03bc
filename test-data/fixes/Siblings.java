package fixes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** An accessor that does the same in the right mode is preferred, whatever the names suggest. */
final class Siblings {
  static final class Item {
    int size;
  }

  static final class Link {
    private static final VarHandle ITEM;
    private static final VarHandle SPARE;

    static {
      try {
        ITEM = MethodHandles.lookup().findVarHandle(Link.class, "item", Item.class);
        SPARE = MethodHandles.lookup().findVarHandle(Link.class, "spare", Item.class);
      } catch (ReflectiveOperationException e) {
        throw new ExceptionInInitializerError(e);
      }
    }

    private volatile Item item;
    private Item spare;
    private int loads;

    Item lpItem() {
      return (Item) ITEM.get(this);
    }

    Item acquireAnother() {
      return (Item) SPARE.getAcquire(this);
    }

    Item acquireAndCount() {
      loads++;
      return (Item) ITEM.getAcquire(this);
    }

    Item acquireAndAssert() {
      assert loads > 0;
      return (Item) ITEM.getAcquire(this);
    }

    Item lvItem() {
      return item;
    }

    void spItem(Item value) {
      ITEM.set(this, value);
    }

    void soItem(Item value) {
      ITEM.setOpaque(this, value);
    }

    void clear(Item value) {
      ITEM.setRelease(this, null);
    }

    void hand(Item value) {
      ITEM.setRelease(this, value);
    }

    void svItem(Item value) {
      item = value;
    }
  }

  private final Link link = new Link();

  void publish() {
    Item made = new Item();
    made.size = 1;
    link.spItem(made);
  }

  int size() {
    Item seen = link.lpItem();
    return seen == null ? 0 : seen.size;
  }
}
