package fixed.unlocked_check_then_use;

import java.nio.file.Path;

public class Darkroom {
    private Thread janitor;
    private volatile Path tray;

    Darkroom(Path tray) { this.tray = tray; }

    synchronized void hireJanitor() {
        janitor = new Thread(this::shut);
        Runtime.getRuntime().addShutdownHook(janitor);
    }

    Path negative(String name) {
        Path current = tray;
        if (current == null) {
            throw new IllegalStateException("closed for the day");
        }
        return current.resolve(name);
    }

    void shut() {
        Path emptied;
        synchronized (this) {
            emptied = tray;
            tray = null;
        }
        if (emptied != null) {
            emptied.toFile().delete();
        }
    }
}
