import java.lang.invoke.*;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** Each method must fail, with a report that has each part of the comment above it. */
public class Bugs extends Scenario {
    static int data;
    static long rounds;
    static boolean stop;
    static Box box;
    static volatile int count;

    // report: fails by interleaving alone | reads Bugs.count: 0 (volatile)
    public static void lostUpdate() throws Exception {
        race(() -> count++, () -> count++);
        check(count == 2);
    }

    // report: fails by interleaving alone
    public static void lostUpdateInALongRun() throws Exception {
        Task add = () -> { for (int n = 0; n < 1000; n++) count++; };
        race(add, add, add);
        check(count == 3000);
    }

    // report: fails by interleaving alone | in ConcurrentHashMap.containsKey
    public static void checkThenAct() throws Exception {
        Map<String, Box> map = new ConcurrentHashMap<>();
        Task claim = () -> {
            if (!map.containsKey("a")) check(map.put("a", new Box(1)) == null);
        };
        race(claim, claim);
    }

    // report: saw the old value 0 | a release store of Bugs.box | an acquire load of Bugs.box | needs reordering
    public static void racyPublication() throws Exception {
        race(() -> box = new Box(1), () -> {
            Box seen = box;
            check(seen == null || seen.value == 1);
        });
    }

    // report: NullPointerException | Cannot read field "value" | an opaque load of Bugs.box
    public static void doubleLoad() throws Exception {
        race(() -> box = new Box(0), () -> check(box == null || box.value == 0));
    }

    // report: a volatile store of x | a volatile load of y
    public static void storeBuffering() throws Exception {
        AtomicInteger x = new AtomicInteger();
        AtomicInteger y = new AtomicInteger();
        int[] seen = new int[2];
        race(() -> { x.setRelease(1); seen[0] = y.getAcquire(); }, () -> { y.set(1); seen[1] = x.get(); });
        check(seen[0] + seen[1] > 0);
    }

    static final class Node {
        static final VarHandle UNUSED = MethodHandles.arrayElementVarHandle(int[].class);

        static Box open(Box box) {
            return box;
        }
    }

    // report: saw the old value 0
    public static void aClassInitialiserHidesNoRace() throws Exception {
        race(() -> box = Node.open(new Box(1)), () -> {
            Box seen = box;
            check(seen == null || Node.open(seen).value == 1);
        });
    }

    static final class Holder {
        final int[] values = new int[1];
    }

    static Holder holder;

    // report: reads Holder.values[0]: 0
    public static void aFinalFieldCoversOnlyTheConstructor() throws Exception {
        race(() -> { Holder made = new Holder(); made.values[0] = 1; holder = made; }, () -> {
            Holder seen = holder;
            check(seen == null || seen.values[0] == 1);
        });
    }

    // report: reads buffer[8]: 0
    public static void directBuffer() throws Exception {
        ByteBuffer buffer = ByteBuffer.allocateDirect(4096);
        AtomicBoolean ready = new AtomicBoolean();
        race(() -> { buffer.putLong(8, 1); ready.setOpaque(true); }, () -> check(!ready.getAcquire() || buffer.getLong(8) == 1));
    }

    // report: threw java.lang.AssertionError
    public static void racyArrayList() throws Exception {
        List<Integer> list = new ArrayList<>();
        race(() -> list.add(1), () -> list.add(2));
        check(list.size() == 2);
    }

    // report: fails spuriously
    public static void weakCasWithoutALoop() throws Exception {
        AtomicInteger state = new AtomicInteger();
        race(() -> check(state.weakCompareAndSetVolatile(0, 1)), state::get);
    }

    // report: deadlock: no thread can go on | waits for the lock of first, which Thread-0 holds
    public static void lockOrder() throws Exception {
        Object first = new Object();
        Object second = new Object();
        race(() -> { synchronized (first) { synchronized (second) {} } }, () -> { synchronized (second) { synchronized (first) {} } });
    }

    // report: lost wake-up | waits to be notified on monitor
    public static void notifyBeforeWait() throws Exception {
        Object monitor = new Object();
        race(() -> { synchronized (monitor) { monitor.wait(); } }, () -> { synchronized (monitor) { monitor.notify(); } });
    }

    // report: lost wake-up | a volatile store of waiter
    public static void parkWithoutAFence() throws Exception {
        AtomicReference<Thread> waiter = new AtomicReference<>();
        race(() -> {
            waiter.lazySet(Thread.currentThread());
            while (count == 0) LockSupport.park();
        }, () -> {
            count = 1;
            LockSupport.unpark(waiter.get());
        });
    }

    // report: lost wake-up | interleaving alone
    public static void raceAfterALongSpin() throws Exception {
        AtomicReference<Thread> waiter = new AtomicReference<>();
        race(() -> {
            for (int spins = 0; spins < 300; spins++) {
                if (count > 0) return;
                Thread.onSpinWait();
            }
            waiter.set(Thread.currentThread());
            LockSupport.park();
        }, () -> {
            count = 1;
            LockSupport.unpark(waiter.get());
        });
    }

    // report: waits to be woken | CountDownLatch.await
    public static void aThreadThatMainDoesNotJoin() {
        start(new CountDownLatch(1)::await);
    }

    // report: endless spin | may be made once, before its loop | an opaque load of Bugs.stop
    public static void plainFlagWithSleep() throws Exception {
        race(() -> { while (!stop) Thread.sleep(1); }, () -> stop = true);
    }

    // report: endless spin | an opaque load of Bugs.stop
    public static void plainFlagWithACounter() throws Exception {
        Thread worker = start(() -> { while (!stop) rounds++; });
        stop = true;
        worker.join();
    }

    // report: AssertionError | may be made once, before its loop | an opaque load of Bugs.stop
    public static void plainFlagAndAJoinThatGivesUp() throws Exception {
        Thread worker = start(() -> { while (!stop) {} });
        Thread.sleep(100);
        stop = true;
        worker.join(1000);
        check(!worker.isAlive());
    }

    // report: Nothing makes step 2 wait for step 1 | interleaving alone
    public static void aSleepOrdersNothing() throws Exception {
        start(() -> data = 1);
        Thread.sleep(100);
        check(data == 1);
    }

    // report: updates Bugs.busy from false to true | in CountDownLatch.countDown | a volatile store of Bugs.busy
    public static void strandedTask() throws Exception {
        Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
        CountDownLatch done = new CountDownLatch(2);
        Task submit = () -> {
            tasks.add(done::countDown);
            while (!tasks.isEmpty() && busy.compareAndSet(false, true)) {
                for (Runnable next; (next = tasks.poll()) != null; ) next.run();
                busy.lazySet(false);
            }
        };
        race(submit, submit);
        check(done.await(1, TimeUnit.SECONDS));
    }

    static final AtomicBoolean busy = new AtomicBoolean();

    // report: a release store of Bugs.settings
    public static void racyMapFromAPool() {
        settings = Map.of("mode", 1);
        Executors.newSingleThreadScheduledExecutor().execute(() -> {
            Map<String, Integer> next = new HashMap<>();
            next.put("mode", 2);
            settings = next;
        });
        check(settings.get("mode") != null);
    }

    static Map<String, Integer> settings;

    // report: AssertionError
    public static void sharedDateFormat() throws Exception {
        java.text.DateFormat year = new java.text.SimpleDateFormat("yyyy");
        race(() -> check(year.format(new Date(0)).equals("1970")), () -> year.format(new Date(1L << 40)));
    }

    static void missASignal(Task pause) throws Exception {
        AtomicBoolean go = new AtomicBoolean();
        start(() -> {
            while (!go.getAcquire()) {}
            count = data;
        });
        data = 1;
        go.setOpaque(true);
        for (int spins = 0; count == 0; spins++) {
            if (spins % 8 == 7) pause.run();
        }
    }

    // report: endless spin | backing off | a release store of go
    public static void countingBackOff() throws Exception {
        missASignal(Thread::yield);
    }

    // report: endless spin | backing off | a release store of go
    public static void pollingWithATimeout() throws Exception {
        BlockingQueue<Box> queue = new ArrayBlockingQueue<>(1);
        missASignal(() -> queue.poll(10, TimeUnit.MILLISECONDS));
    }

    // report: endless spin | with one thread
    public static void emptyLoop() {
        while (true) {}
    }

    static class Egg {
        static { count = 1; Hen.touch(); }
        static void touch() {}
    }

    static class Hen {
        static { count = 2; Egg.touch(); }
        static void touch() {}
    }

    // report: deadlock | waits for Hen.class to be initialised
    public static void initialisersThatWaitForEachOther() throws Exception {
        race(Egg::touch, Hen::touch);
    }

    // report: ExecutionException | caused by java.lang.ArithmeticException: / by zero
    public static void exceptionInAPool() throws Exception {
        Executors.newFixedThreadPool(1).submit(() -> 1 / data).get();
    }

    // report: System.exit(3)
    public static void exitingWithAnError() {
        System.exit(3);
    }

    // report: It printed: | saw 1
    public static void printing() throws Exception {
        race(() -> count = 1, () -> {
            int seen = count;
            System.out.println("saw " + seen + "\033[2J");
            check(seen == 0);
        });
    }

    // report: an Unsafe access to freed memory
    public static void useAfterFree() throws Exception {
        java.lang.reflect.Field field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        sun.misc.Unsafe unsafe = (sun.misc.Unsafe) field.get(null);
        long address = unsafe.allocateMemory(8);
        race(() -> unsafe.getLong(address), () -> unsafe.freeMemory(address));
    }
}
