package flat_combining;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicBoolean;

/** Flat combining: whoever gets the lock serves every request that has been posted. */
public final class CombiningCounter {
    private static final class Request {
        private static final VarHandle PENDING;

        static {
            try {
                MethodHandles.Lookup lookup = MethodHandles.lookup();
                PENDING = lookup.findVarHandle(Request.class, "pending", boolean.class);
            } catch (ReflectiveOperationException e) {
                throw new ExceptionInInitializerError(e);
            }
        }

        long operand;
        long answer;
        private boolean pending;

        void post(long value) {
            operand = value;
            PENDING.setRelease(this, true); // weaken: setRelease => setOpaque
        }

        void reply(long value) {
            answer = value;
            PENDING.setRelease(this, false); // weaken: setRelease => setOpaque
        }

        boolean isPending() {
            return (boolean) PENDING.getAcquire(this); // weaken: getAcquire => getOpaque
        }
    }

    private final AtomicBoolean combining = new AtomicBoolean();
    private final Request[] requests;
    private long total;

    public CombiningCounter(int threads) {
        Request[] all = new Request[threads];
        for (int i = 0; i < threads; i++) all[i] = new Request();
        requests = all;
    }

    public long addAndGet(int thread, long amount) {
        Request mine = requests[thread];
        mine.post(amount);
        while (mine.isPending()) {
            if (!combining.getOpaque() && combining.weakCompareAndSetAcquire(false, true)) { // weaken: weakCompareAndSetAcquire => weakCompareAndSetPlain
                serveAll();
                combining.setRelease(false); // weaken: setRelease => setOpaque
            } else {
                Thread.onSpinWait();
            }
        }
        return mine.answer;
    }

    private void serveAll() {
        for (Request request : requests) {
            if (request.isPending()) {
                total += request.operand;
                request.reply(total);
            }
        }
    }
}
