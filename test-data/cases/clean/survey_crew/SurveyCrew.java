package clean.survey_crew;

// Correct: Thread.start and Thread.join order the plain stores and loads, so no release or acquire is needed.
import java.util.concurrent.atomic.AtomicReference;

public class SurveyCrew {
    static final class Plot { int acres; }

    public static void main(String[] args) throws InterruptedException {
        AtomicReference<Plot> order = new AtomicReference<>();
        AtomicReference<Plot> result = new AtomicReference<>();
        Plot asked = new Plot();
        asked.acres = 3;
        order.setPlain(asked);
        Thread crew = new Thread(() -> {
            Plot found = new Plot();
            found.acres = order.getPlain().acres + 1;
            result.setPlain(found);
        });
        crew.start();
        crew.join();
        if (result.getPlain() == null || result.getPlain().acres != 4) throw new AssertionError();
    }
}
