package clean.seed_trays;

// Correct: one release fence after all initialisation covers every opaque store that follows it.
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicReferenceArray;

public class SeedTrays {
    static final class Seedling { int millimetres; }
    private final AtomicReferenceArray<Seedling> cells = new AtomicReferenceArray<>(8);

    void sow() {
        Seedling[] batch = new Seedling[cells.length()];
        for (int i = 0; i < batch.length; i++) {
            batch[i] = new Seedling();
            batch[i].millimetres = i + 1;
        }
        VarHandle.releaseFence();
        for (int i = 0; i < batch.length; i++) cells.setOpaque(i, batch[i]);
    }

    int height(int i) {
        Seedling s = cells.getAcquire(i);
        return s == null ? 0 : s.millimetres;
    }

    public static void main(String[] args) throws InterruptedException {
        SeedTrays o = new SeedTrays();
        Thread other = new Thread(() -> o.sow());
        other.start();
        o.height(2);
        other.join();
    }
}
