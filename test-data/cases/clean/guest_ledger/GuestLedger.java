package clean.guest_ledger;

// Correct: the class is shared, but the lazy getter is private and every caller holds the same monitor.
import java.util.ArrayList;
import java.util.List;

public class GuestLedger {
    private volatile boolean open = true;
    private List<String> names;

    private List<String> names() {
        if (names == null) names = new ArrayList<>();
        return names;
    }

    synchronized void sign(String name) {
        if (open) names().add(name);
    }

    synchronized int count() { return names().size(); }

    void close() { open = false; }

    public static void main(String[] args) throws InterruptedException {
        GuestLedger o = new GuestLedger();
        Thread other = new Thread(() -> o.sign("guest"));
        other.start();
        o.count();
        other.join();
    }
}
