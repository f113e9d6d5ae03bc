package fixed.lifecycle_weak_advance;

import java.util.concurrent.atomic.AtomicReference;

public final class Lifecycle {
    private enum State { RUNNING, STOPPING, STOPPED }

    private final AtomicReference<State> state = new AtomicReference<>(State.RUNNING);

    public void stop(Runnable cleanup) {
        if (state.compareAndSet(State.RUNNING, State.STOPPING)) {
            cleanup.run();
            state.compareAndSet(State.STOPPING, State.STOPPED);
        }
    }

    public boolean isTerminated() {
        return state.get() == State.STOPPED;
    }
}
