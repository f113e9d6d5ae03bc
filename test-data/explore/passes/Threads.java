import java.lang.invoke.VarHandle;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Correct programs that a careless model of threads, time or spins would fail. No method may fail. */
public class Threads extends Scenario {
    static volatile boolean flag;
    static boolean plainFlag;
    static int data;
    static Object racy;

    public static void volatileSpin() throws Exception {
        race(() -> { data = 1; flag = true; }, () -> { while (!flag) {} check(data == 1); });
    }

    public static void spinWithBackOff() throws Exception {
        race(() -> flag = true, () -> {
            for (int spins = 0; !flag; spins++) {
                if (spins > 20) Thread.yield();
            }
        });
    }

    public static void pollingWithSleep() throws Exception {
        race(() -> { Thread.sleep(100); flag = true; }, () -> { while (!flag) Thread.sleep(1); });
    }

    public static void busyWorkerAndSleepingMain() throws Exception {
        Thread worker = start(() -> { while (!flag) data++; });
        Thread.sleep(1000);
        flag = true;
        worker.join();
    }

    public static void pollingUnderLocks() throws Exception {
        Object monitor = new Object();
        race(() -> { synchronized (monitor) { plainFlag = true; } }, () -> {
            while (true) synchronized (monitor) { if (plainFlag) return; }
        }, () -> {
            synchronized (monitor) { while (!plainFlag) monitor.wait(5); }
        });
    }

    public static void plainSpinWithAFence() throws Exception {
        race(() -> plainFlag = true, () -> { while (!plainFlag) VarHandle.fullFence(); });
    }

    public static void loopThatKeepsStoring() throws Exception {
        AtomicBoolean asked = new AtomicBoolean();
        race(() -> { while (!flag) asked.set(true); }, () -> {
            for (int i = 0; i < 2; i++) while (!asked.compareAndSet(true, false)) Thread.onSpinWait();
            flag = true;
        });
    }

    public static void busyWorkersThatPreemptEachOther() throws Exception {
        AtomicBoolean over = new AtomicBoolean();
        AtomicLong total = new AtomicLong();
        Task work = () -> { while (!over.get()) total.incrementAndGet(); };
        race(work, work, () -> { Thread.sleep(200); over.set(true); });
    }

    public static void deadline() throws Exception {
        Thread other = start(() -> flag = true);
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(5);
        while (!flag) check(System.nanoTime() < end);
        other.join();
    }

    public static void timeoutsWaitForOthers() throws Exception {
        BlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
        long start = System.currentTimeMillis();
        race(() -> queue.add(1), () -> check(queue.poll(1, TimeUnit.SECONDS) != null && queue.poll(1, TimeUnit.SECONDS) == null));
        check(System.currentTimeMillis() - start >= 1000);
    }

    static void interrupt(Task blocked) throws Exception {
        Thread thread = start(() -> {
            try {
                blocked.run();
                check(false);
            } catch (InterruptedException e) {
                check(data == 1 && !Thread.currentThread().isInterrupted());
            }
        });
        data = 1;
        thread.interrupt();
        thread.join();
    }

    public static void interruptedSleep() throws Exception { interrupt(() -> { while (true) Thread.sleep(10); }); }
    public static void interruptedWait() throws Exception { interrupt(() -> { synchronized (Threads.class) { Threads.class.wait(); } }); }
    public static void interruptedJoin() throws Exception { interrupt(Thread.currentThread()::join); }
    public static void interruptedLatch() throws Exception { interrupt(new CountDownLatch(1)::await); }
    public static void interruptedSpin() throws Exception { interrupt(() -> { while (!Thread.interrupted()) {} throw new InterruptedException(); }); }

    public static void parking() throws Exception {
        Thread waiter = start(() -> { while (!flag) LockSupport.park(); check(data == 1); });
        data = 1;
        flag = true;
        LockSupport.unpark(waiter);
        while (waiter.isAlive()) Thread.yield();
    }

    public static void watchingTheState() throws Exception {
        Thread waiter = start(LockSupport::park);
        while (waiter.getState() != Thread.State.WAITING) Thread.yield();
        LockSupport.unpark(waiter);
        waiter.join(1000);
        check(waiter.getState() == Thread.State.TERMINATED);
    }

    public static void daemonsAndIdlePoolsDoNotHang() throws Exception {
        Thread daemon = new Thread(LockSupport::park);
        daemon.setDaemon(true);
        daemon.start();
        Executors.newFixedThreadPool(1).submit(() -> {}).get();
        Executors.newScheduledThreadPool(1).scheduleAtFixedRate(() -> {}, 1, 1, TimeUnit.SECONDS);
    }

    public static void handledException() throws Exception {
        Thread thread = new Thread(() -> { throw new IllegalStateException(); });
        thread.setUncaughtExceptionHandler((t, e) -> racy = e);
        thread.start();
        thread.join();
        check(racy instanceof IllegalStateException);
    }

    public static void threadLocals() throws Exception {
        InheritableThreadLocal<Box> inherited = new InheritableThreadLocal<>();
        ThreadLocal<Box> own = ThreadLocal.withInitial(() -> new Box(0));
        inherited.set(new Box(4));
        Task use = () -> check(++own.get().value == 1 && inherited.get().value == 4);
        race(use, use);
    }

    record Holder(List<Box> boxes, String text) {}

    public static void immutableObjectsSurviveARace() throws Exception {
        race(() -> racy = new Holder(new ArrayList<>(List.of(new Box(1))), "n" + data), () -> {
            if (racy instanceof Holder holder) check(holder.boxes().get(0).value == 1 && holder.text().equals("n0"));
        });
    }

    static class Lazy {
        static int[] table = {1};
        static final Box BOX = new Box(2);

        static {
            data = 3;
        }
    }

    static class Pure {
        static final Box BOX = new Box(2);
    }

    public static void classInitialisation() throws Exception {
        Task use = () -> check(Pure.BOX.value == 2 && Lazy.table[0] == 1 && Lazy.BOX.value == 2 && data == 3);
        race(use, use);
    }

    enum Level2 { LOW, HIGH }

    public static void everydayCodeInThreads() throws Exception {
        Logger log = Logger.getLogger("test");
        Map<String, Integer> shared = Collections.synchronizedMap(new HashMap<>(Map.of("a", 1)));
        Map<String, Integer> readOnly = new TreeMap<>(shared);
        StringBuffer buffer = new StringBuffer();
        Task work = () -> {
            check(String.format("%.1f %,d %s", 1.25, 1000, Level2.valueOf("LOW")).equals("1.3 1,000 LOW"));
            check(readOnly.keySet().iterator().next().matches("[a-z]") && EnumSet.allOf(Level2.class).size() == 2);
            System.out.println(Thread.currentThread() + " " + new Random().nextDouble() + getName(new Box(1)));
            log.info("working");
            log.log(Level.FINE, "{0}", 1);
            System.getLogger("test").log(System.Logger.Level.INFO, "working");
            shared.merge("a", 1, Integer::sum);
            buffer.append('x');
        };
        race(work, work);
        check(shared.get("a") == 3 && buffer.length() == 2);
    }

    static String getName(Object object) {
        return object.getClass().getSimpleName() + object;
    }

    public static void timer() throws Exception {
        Timer timer = new Timer();
        CountDownLatch rang = new CountDownLatch(1);
        timer.schedule(new TimerTask() { public void run() { rang.countDown(); } }, 50);
        rang.await();
        timer.cancel();
    }

    public static void exitingWithZero() throws Exception {
        start(LockSupport::park);
        System.exit(0);
    }
}
