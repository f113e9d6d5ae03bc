import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.stream.IntStream;

/** Correct clients of java.util.concurrent. No method may fail. */
public class Concurrent extends Scenario {
    static void handOver(BlockingQueue<Box> queue) throws Exception {
        race(() -> queue.put(new Box(1)), () -> queue.put(new Box(2)), () -> check(queue.take().value + queue.take().value == 3));
    }

    static void poll(Queue<Box> queue) throws Exception {
        Task take = () -> {
            Box box;
            while ((box = queue.poll()) == null) Thread.onSpinWait();
            check(box.value > 0);
        };
        race(() -> queue.add(new Box(1)), () -> queue.add(new Box(2)), take, take);
        check(queue.isEmpty());
    }

    static void fill(ConcurrentMap<Integer, Box> map) throws Exception {
        Task put = () -> check(map.computeIfAbsent(1, Box::new).value == 1);
        race(put, put, () -> {
            for (int key = 2; key < 5; key++) map.put(key, new Box(key));
            map.remove(3);
        }, () -> map.forEach((key, box) -> check(box.value == key)));
        check(map.size() == 3);
    }

    static void exclude(Lock lock) throws Exception {
        Box box = new Box(0);
        Task add = () -> {
            lock.lock();
            box.value++;
            lock.unlock();
        };
        race(add, add, add);
        check(box.value == 3);
    }

    static void compute(ExecutorService pool) throws Exception {
        Box box = new Box(1);
        List<Future<Box>> results = pool.invokeAll(List.of(() -> new Box(box.value + 1), () -> new Box(box.value + 2)));
        check(results.get(0).get().value + results.get(1).get().value == 5);
        pool.shutdown();
        check(pool.awaitTermination(1, TimeUnit.MINUTES));
    }

    public static void arrayBlockingQueue() throws Exception { handOver(new ArrayBlockingQueue<>(1)); }
    public static void linkedBlockingQueue() throws Exception { handOver(new LinkedBlockingQueue<>(1)); }
    public static void linkedBlockingDeque() throws Exception { handOver(new LinkedBlockingDeque<>(1)); }
    public static void linkedTransferQueue() throws Exception { handOver(new LinkedTransferQueue<>()); }
    public static void synchronousQueue() throws Exception { handOver(new SynchronousQueue<>()); }
    public static void fairSynchronousQueue() throws Exception { handOver(new SynchronousQueue<>(true)); }
    public static void priorityBlockingQueue() throws Exception { handOver(new PriorityBlockingQueue<>(1, Comparator.comparingInt(box -> box.value))); }
    public static void concurrentLinkedQueue() throws Exception { poll(new ConcurrentLinkedQueue<>()); }
    public static void concurrentLinkedDeque() throws Exception { poll(new ConcurrentLinkedDeque<>()); }
    public static void concurrentHashMap() throws Exception { fill(new ConcurrentHashMap<>(1)); }
    public static void concurrentSkipListMap() throws Exception { fill(new ConcurrentSkipListMap<>()); }
    public static void reentrantLock() throws Exception { exclude(new ReentrantLock()); }
    public static void fairLock() throws Exception { exclude(new ReentrantLock(true)); }
    public static void fixedPool() throws Exception { compute(Executors.newFixedThreadPool(2)); }
    public static void singleThreadPool() throws Exception { compute(Executors.newSingleThreadExecutor()); }
    public static void cachedPool() throws Exception { compute(Executors.newCachedThreadPool()); }
    public static void forkJoinPool() throws Exception { compute(new ForkJoinPool(2)); }

    public static void readWriteLock() throws Exception {
        ReadWriteLock lock = new ReentrantReadWriteLock();
        int[] pair = new int[2];
        Task read = () -> {
            lock.readLock().lock();
            check(pair[0] == pair[1]);
            lock.readLock().unlock();
        };
        race(read, read, () -> {
            lock.writeLock().lock();
            pair[0] = pair[1] = 1;
            lock.writeLock().unlock();
        });
    }

    public static void stampedLock() throws Exception {
        StampedLock lock = new StampedLock();
        int[] pair = new int[2];
        Task write = () -> {
            long stamp = lock.writeLock();
            pair[0]++;
            pair[1]++;
            lock.unlockWrite(stamp);
        };
        race(write, write, () -> {
            long stamp = lock.tryOptimisticRead();
            boolean same = pair[0] == pair[1];
            if (!lock.validate(stamp)) {
                stamp = lock.readLock();
                same = pair[0] == pair[1];
                lock.unlockRead(stamp);
            }
            check(same);
        });
    }

    public static void latchAndSemaphore() throws Exception {
        CountDownLatch done = new CountDownLatch(2);
        Semaphore permit = new Semaphore(1);
        Box box = new Box(0);
        Task add = () -> {
            permit.acquire();
            box.value++;
            permit.release();
            done.countDown();
        };
        race(add, add, () -> check(done.await(1, TimeUnit.SECONDS) && box.value == 2));
    }

    public static void cyclicBarrier() throws Exception {
        CyclicBarrier barrier = new CyclicBarrier(2);
        int[] slots = new int[2];
        race(() -> { slots[0] = 1; barrier.await(); check(slots[1] == 1); }, () -> { slots[1] = 1; barrier.await(); check(slots[0] == 1); });
    }

    public static void phaser() throws Exception {
        Phaser phaser = new Phaser(2);
        int[] slots = new int[2];
        race(() -> { slots[0] = 1; phaser.arriveAndAwaitAdvance(); check(slots[1] == 1); }, () -> { slots[1] = 1; phaser.arriveAndAwaitAdvance(); check(slots[0] == 1); });
    }

    public static void exchanger() throws Exception {
        Exchanger<Box> exchanger = new Exchanger<>();
        race(() -> check(exchanger.exchange(new Box(1)).value == 2), () -> check(exchanger.exchange(new Box(2)).value == 1));
    }

    public static void copyOnWriteList() throws Exception {
        List<Box> list = new CopyOnWriteArrayList<>();
        race(() -> list.add(new Box(1)), () -> list.add(new Box(1)), () -> list.forEach(box -> check(box.value == 1)));
        check(list.size() == 2);
    }

    public static void adders() throws Exception {
        LongAdder sum = new LongAdder();
        LongAccumulator most = new LongAccumulator(Math::max, 0);
        Task add = () -> {
            sum.add(2);
            sum.increment();
            most.accumulate(Thread.currentThread().getName().length());
        };
        race(add, add, add);
        check(sum.sum() == 9 && most.get() == 8);
    }

    public static void completableFutures() throws Exception {
        CompletableFuture<Box> first = CompletableFuture.supplyAsync(() -> new Box(1));
        CompletableFuture<Box> second = CompletableFuture.supplyAsync(() -> new Box(2)).thenApplyAsync(box -> new Box(box.value * 2));
        check(first.thenCombine(second, (a, b) -> a.value + b.value).get() == 5);
        check(CompletableFuture.supplyAsync(() -> 1 / (first.join().value - 1)).exceptionally(e -> -1).join() == -1);
    }

    public static void futureTimeout() throws Exception {
        check(new CompletableFuture<Integer>().completeOnTimeout(7, 1, TimeUnit.SECONDS).get() == 7);
    }

    static final class Fibonacci extends RecursiveTask<Integer> {
        final int n;

        Fibonacci(int n) {
            this.n = n;
        }

        @Override
        protected Integer compute() {
            if (n < 2) return n;
            ForkJoinTask<Integer> other = new Fibonacci(n - 1).fork();
            return new Fibonacci(n - 2).compute() + other.join();
        }
    }

    public static void recursiveTask() { check(ForkJoinPool.commonPool().invoke(new Fibonacci(4)) == 3); }

    public static void parallelStream() { check(IntStream.range(0, 6).parallel().boxed().map(n -> n * n).toList().get(5) == 25); }

    public static void scheduledPool() throws Exception {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
        CountDownLatch ticks = new CountDownLatch(2);
        ScheduledFuture<?> ticking = pool.scheduleAtFixedRate(ticks::countDown, 10, 10, TimeUnit.MILLISECONDS);
        check(pool.schedule(() -> new Box(3), 5, TimeUnit.MILLISECONDS).get().value == 3);
        ticks.await();
        ticking.cancel(false);
        pool.shutdownNow();
    }

    public static void cancelling() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        CompletionService<Integer> service = new ExecutorCompletionService<>(pool);
        Future<Integer> stuck = service.submit(() -> new LinkedBlockingQueue<Integer>().take());
        service.submit(() -> 2);
        check(stuck.cancel(true));
        service.take();
        service.take();
        pool.shutdownNow();
    }
}
