package clean.parcel_stack;

// Correct: the constructor's plain store hits an object no other thread can reach until the volatile CAS publishes it.
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicReference;

public class ParcelStack {
    static final class Parcel {
        private static final VarHandle LABEL;
        static {
            try {
                LABEL = MethodHandles.lookup().findVarHandle(Parcel.class, "label", StringBuilder.class);
            } catch (ReflectiveOperationException e) {
                throw new ExceptionInInitializerError(e);
            }
        }
        volatile StringBuilder label;
        Parcel(String text) { LABEL.set(this, new StringBuilder(text)); }
    }
    private final AtomicReference<Parcel> shelf = new AtomicReference<>();

    boolean shelve(String text) { return shelf.compareAndSet(null, new Parcel(text)); }

    int labelLength() {
        Parcel p = shelf.get();
        return p == null ? 0 : p.label.length();
    }

    public static void main(String[] args) throws InterruptedException {
        ParcelStack o = new ParcelStack();
        Thread other = new Thread(() -> o.shelve("fragile"));
        other.start();
        o.labelLength();
        other.join();
    }
}
