package clean.odometer_dial;

// Correct: helper-bound handles, int-to-long widening, null and Object-typed arguments and a discarded result are all legal.
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

public class OdometerDial {
    private static final VarHandle MILES = bind("miles", long.class);
    private static final VarHandle DRIVER = bind("driver", String.class);
    private volatile long miles;
    private volatile String driver;

    private static VarHandle bind(String name, Class<?> type) {
        try {
            return MethodHandles.lookup().findVarHandle(OdometerDial.class, name, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    void roll() { MILES.getAndAdd(this, 1); }

    boolean assign(String name) {
        Object boxed = name;
        return DRIVER.compareAndSet(this, null, boxed);
    }

    String describe() { return driver + ":" + miles; }

    public static void main(String[] args) throws InterruptedException {
        OdometerDial o = new OdometerDial();
        Thread other = new Thread(() -> o.roll());
        other.start();
        o.assign("Kit");
        o.describe();
        other.join();
    }
}
