package bug.opaque_unlock;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

public final class Workbench<T> {
    private static final int FREE = 0, BUSY = 1;
    private static final VarHandle STATUS;
    static {
        try {
            STATUS = MethodHandles.lookup().findVarHandle(Workbench.class, "status", int.class)
                    .withInvokeExactBehavior();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private volatile int status;
    public T project;

    private boolean move(int from, int to) { return STATUS.compareAndSet(this, from, to); }

    private void mark(int to) {
        STATUS.setOpaque(this, to);
    }

    public boolean occupy() { return move(FREE, BUSY); }

    public T project() { return project; }

    public void leave() {
        if (status != BUSY) {
            throw new IllegalStateException("nobody here");
        }
        mark(FREE); // expect: MissingRelease: another thread may see this store to 'status'
    }
}
