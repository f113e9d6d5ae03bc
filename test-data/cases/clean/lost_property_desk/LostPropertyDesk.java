package clean.lost_property_desk;

// Correct: the relaxed load is dereferenced only after an acquiring CAS on the same variable confirmed that very value.
import java.util.concurrent.atomic.AtomicReference;

public class LostPropertyDesk {
    static final class Item { int grams; }
    private final AtomicReference<Item> counter = new AtomicReference<>();

    void handIn(int grams) {
        Item item = new Item();
        item.grams = grams;
        counter.setRelease(item);
    }

    int claim() {
        Item item = counter.getOpaque();
        if (item != null && counter.compareAndSet(item, null)) return item.grams;
        return -1;
    }

    public static void main(String[] args) throws InterruptedException {
        LostPropertyDesk o = new LostPropertyDesk();
        Thread other = new Thread(() -> o.handIn(120));
        other.start();
        o.claim();
        other.join();
    }
}
