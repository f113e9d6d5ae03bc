package clean.sushi_belt;

// Correct: each index has one writing method, run by one thread, which reads it plainly; slots are ordered by the released indices.
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicLong;

public class SushiBelt {
    static final class Plate { int pieces; }
    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Plate[].class);
    private final Plate[] belt = new Plate[8];
    private final AtomicLong served = new AtomicLong();
    private final AtomicLong eaten = new AtomicLong();

    private boolean serve(int pieces) {
        long n = served.getPlain();
        if (n - eaten.getAcquire() == belt.length) return false;
        Plate p = new Plate();
        p.pieces = pieces;
        SLOT.set(belt, (int) (n & 7), p);
        served.setRelease(n + 1);
        return true;
    }

    private int eat() {
        long n = eaten.getPlain();
        if (n == served.getAcquire()) return 0;
        int pieces = ((Plate) SLOT.get(belt, (int) (n & 7))).pieces;
        SLOT.set(belt, (int) (n & 7), (Plate) null);
        eaten.setRelease(n + 1);
        return pieces;
    }

    public static void main(String[] args) throws InterruptedException {
        SushiBelt o = new SushiBelt();
        Thread other = new Thread(() -> o.serve(2));
        other.start();
        o.eat();
        other.join();
    }
}
