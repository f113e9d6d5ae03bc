import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

/** Needs JDK 21. Each method prints the same under the explorer as on the JVM, and never fails. */
public class Modern {
    sealed interface Shape {}

    record Point(int x, int y) implements Shape {}

    record Line(Point from, Point to) implements Shape {}

    enum Empty implements Shape { NOTHING, VOID }

    static String describe(Object value) {
        return switch (value) {
            case null -> "null";
            case Point(int x, int y) when x == y -> "diagonal " + x;
            case Line(Point(var x, var y), Point to) -> "line " + x + y + to;
            case Empty.NOTHING -> "nothing";
            case Shape shape -> "shape " + shape;
            case int[] array -> "array " + array.length;
            default -> "other";
        };
    }

    public static void patterns() {
        Point p = new Point(1, 2);
        for (Object value : Arrays.asList(null, p, new Point(3, 3), new Line(p, p), Empty.NOTHING, Empty.VOID, new int[2], "s")) {
            System.out.println(describe(value));
        }
        for (Integer n : List.of(1, 5, 9)) {
            System.out.println(switch (n) { case 1 -> "one"; case Integer i when i < 6 -> "small"; default -> "large"; });
        }
        for (Empty e : Empty.values()) System.out.println(switch (e) { case VOID -> 0; case Empty other -> 1; });
        System.out.println(switch ("b") { case "a" -> 1; case String s when s.isEmpty() -> 2; default -> 3; });
        System.out.println(new ArrayList<>(List.of(1, 2)).reversed());
    }

    public static void virtualThreads() throws Exception {
        Lock lock = new ReentrantLock();
        int[] count = {0};
        Runnable add = () -> {
            lock.lock();
            count[0]++;
            lock.unlock();
        };
        Thread first = Thread.ofVirtual().name("v").start(add);
        Thread second = Thread.ofPlatform().daemon().priority(2).start(add);
        try (ExecutorService pool = Executors.newVirtualThreadPerTaskExecutor()) {
            pool.submit(add);
            pool.execute(add);
        }
        Thread.sleep(Duration.ofMillis(1));
        first.join(Duration.ofMinutes(1));
        second.join();
        if (count[0] != 4) throw new AssertionError(count[0]);
        System.out.println(first.isVirtual() + first.getName() + second.isVirtual());
    }

    public static void closingAPool() throws Exception {
        Future<Integer> answer;
        try (ExecutorService pool = Executors.newFixedThreadPool(2)) {
            answer = pool.submit(() -> 42);
        }
        System.out.println(answer.resultNow());
    }
}
