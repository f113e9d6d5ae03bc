package bug.unlocked_check_then_use;

import java.nio.file.Path;

public class Darkroom {
    private Thread janitor;
    private Path tray;

    Darkroom(Path tray) { this.tray = tray; }

    synchronized void hireJanitor() {
        janitor = new Thread(this::shut);
        Runtime.getRuntime().addShutdownHook(janitor);
    }

    Path negative(String name) {
        if (tray == null) {
            throw new IllegalStateException("closed for the day");
        }
        return tray.resolve(name); // expect: DoubleRelaxedLoad: may undo the test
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
