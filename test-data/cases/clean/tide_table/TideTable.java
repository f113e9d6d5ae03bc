package clean.tide_table;

// Correct: the target is a record, so final-field semantics make it safe to publish and read with relaxed accesses.
import java.util.concurrent.atomic.AtomicReferenceArray;

public class TideTable {
    record Tide(int hour, String height) {}
    private final AtomicReferenceArray<Tide> byHour = new AtomicReferenceArray<>(24);

    String heightAt(int hour) {
        Tide t = byHour.getOpaque(hour);
        if (t == null) {
            t = new Tide(hour, (hour % 6) + "m");
            byHour.setOpaque(hour, t);
        }
        return t.height();
    }

    public static void main(String[] args) throws InterruptedException {
        TideTable o = new TideTable();
        Thread other = new Thread(() -> o.heightAt(3));
        other.start();
        o.heightAt(3);
        other.join();
    }
}
