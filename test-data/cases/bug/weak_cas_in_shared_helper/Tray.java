package bug.weak_cas_in_shared_helper;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

public final class Tray {
    private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(Object[].class);

    private final Object[] cells = new Object[64];
    private volatile int first;
    private volatile int next;

    private static boolean clear(Object[] a, int i, Object expected) {
        return CELL.weakCompareAndSet(a, i, expected, (Object) null);
    }

    boolean place(Object order) {
        int n = next;
        if (n - first >= 63) return false;
        CELL.setVolatile(cells, n & 63, order);
        next = n + 1;
        return true;
    }

    boolean withdraw(Object order) {
        int n = next;
        if (first != n-- && clear(cells, n & 63, order)) { // expect: WeakCasNotRetried: this code takes that as another thread's win
            next = n;
            return true;
        }
        return false;
    }

    Object serve() {
        for (int f; (f = first) - next < 0; ) {
            Object order = CELL.getAcquire(cells, f & 63);
            if (f == first && order != null && clear(cells, f & 63, order)) {
                first = f + 1;
                return order;
            }
        }
        return null;
    }
}
