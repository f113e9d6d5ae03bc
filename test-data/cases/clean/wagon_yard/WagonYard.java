package clean.wagon_yard;

// Correct: the whole chain is linked with plain stores while private, then published by one volatile CAS on another variable.
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicReference;

public class WagonYard {
    static final class Wagon {
        int tons;
        volatile Wagon behind;
        void coupleUnordered(Wagon w) { BEHIND.set(this, w); }
    }
    private static final VarHandle BEHIND;
    static {
        try {
            BEHIND = MethodHandles.lookup().findVarHandle(Wagon.class, "behind", Wagon.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }
    private final AtomicReference<Wagon> track = new AtomicReference<>();

    boolean assemble(int... loads) {
        Wagon first = null, last = null;
        for (int load : loads) {
            Wagon w = new Wagon();
            w.tons = load;
            if (first == null) first = w; else last.coupleUnordered(w);
            last = w;
        }
        return track.compareAndSet(null, first);
    }

    int weight() {
        int sum = 0;
        for (Wagon w = track.get(); w != null; w = w.behind) sum += w.tons;
        return sum;
    }

    public static void main(String[] args) throws InterruptedException {
        WagonYard o = new WagonYard();
        Thread other = new Thread(() -> o.assemble(4, 5, 6));
        other.start();
        o.weight();
        other.join();
    }
}
