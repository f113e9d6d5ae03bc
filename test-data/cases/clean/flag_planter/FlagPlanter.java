package clean.flag_planter;

// Correct: the witness of the release-only exchange is compared with null and never dereferenced.
import java.util.concurrent.atomic.AtomicReference;

public class FlagPlanter {
    static final class Pennant { int team; }
    private final AtomicReference<Pennant> summit = new AtomicReference<>();

    boolean plant(int team) {
        Pennant mine = new Pennant();
        mine.team = team;
        Pennant earlier = summit.compareAndExchangeRelease(null, mine);
        return earlier == null;
    }

    int winner() {
        Pennant p = summit.getAcquire();
        return p == null ? 0 : p.team;
    }

    public static void main(String[] args) throws InterruptedException {
        FlagPlanter o = new FlagPlanter();
        Thread other = new Thread(() -> o.plant(1));
        other.start();
        o.plant(2);
        o.winner();
        other.join();
    }
}
