package fixed.poller_started_by_super;

public abstract class BackgroundService {
    private final Thread thread;

    protected BackgroundService(String name) {
        thread = new Thread(this::serve, name);
    }

    public final void start() {
        thread.start();
    }

    protected abstract void serve();
}
