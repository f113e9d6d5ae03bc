import java.util.ArrayList;
import java.util.List;

/** What the fixtures share. */
class Scenario {
    interface Task {
        void run() throws Exception;
    }

    static final class Box {
        int value;

        Box(int value) {
            this.value = value;
        }
    }

    static Thread start(Task task) {
        Thread thread = new Thread(() -> {
            try {
                task.run();
            } catch (RuntimeException e) {
                throw e;
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
        thread.start();
        return thread;
    }

    static void race(Task... tasks) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (Task task : tasks) threads.add(start(task));
        for (Thread thread : threads) thread.join();
    }

    static void check(boolean condition) {
        if (!condition) throw new AssertionError();
    }
}
