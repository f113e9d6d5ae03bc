import com.lmax.disruptor.*;
import com.lmax.disruptor.dsl.*;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.CountDownLatch;
import org.agrona.concurrent.*;
import org.agrona.concurrent.ringbuffer.*;
import org.jctools.queues.*;
import org.jctools.queues.atomic.MpscAtomicArrayQueue;
import org.slf4j.LoggerFactory;

/** Correct clients of other projects' classes. No method may fail. */
public class Libraries extends Scenario {
    static void offer(Queue<Box> queue, int... values) {
        for (int value : values) {
            Box box = new Box(value);
            while (!queue.offer(box)) Thread.onSpinWait();
        }
    }

    static int take(Queue<Box> queue) {
        Box box;
        while ((box = queue.poll()) == null) Thread.onSpinWait();
        return box.value;
    }

    static void oneToOne(Queue<Box> queue) throws Exception {
        race(() -> offer(queue, 1, 2, 3, 4, 5), () -> { for (int n = 1; n <= 5; n++) check(take(queue) == n); });
    }

    static void manyToOne(Queue<Box> queue) throws Exception {
        race(() -> offer(queue, 1, 2), () -> offer(queue, 4), () -> check(take(queue) + take(queue) + take(queue) == 7));
    }

    static void manyToMany(Queue<Box> queue) throws Exception {
        race(() -> offer(queue, 1, 2), () -> offer(queue, 4), () -> check(take(queue) > 0 && take(queue) > 0), () -> check(take(queue) > 0));
        check(queue.poll() == null);
    }

    public static void jctoolsSpscArray() throws Exception { oneToOne(new SpscArrayQueue<>(4)); }
    public static void jctoolsSpscLinked() throws Exception { oneToOne(new SpscLinkedQueue<>()); }
    public static void jctoolsMpscArray() throws Exception { manyToOne(new MpscArrayQueue<>(2)); }
    public static void jctoolsMpscAtomic() throws Exception { manyToOne(new MpscAtomicArrayQueue<>(2)); }
    public static void jctoolsMpscLinked() throws Exception { manyToOne(new MpscLinkedQueue<>()); }
    public static void jctoolsMpscUnbounded() throws Exception { manyToOne(new MpscUnboundedArrayQueue<>(2)); }
    public static void jctoolsMpmcArray() throws Exception { manyToMany(new MpmcArrayQueue<>(2)); }
    public static void agronaOneToOne() throws Exception { oneToOne(new OneToOneConcurrentArrayQueue<>(2)); }
    public static void agronaManyToOne() throws Exception { manyToOne(new ManyToOneConcurrentArrayQueue<>(2)); }
    public static void agronaManyToOneLinked() throws Exception { manyToOne(new ManyToOneConcurrentLinkedQueue<>()); }
    public static void agronaManyToMany() throws Exception { manyToMany(new ManyToManyConcurrentArrayQueue<>(2)); }

    public static void agronaRingBuffer() throws Exception {
        var ring = new ManyToOneRingBuffer(new UnsafeBuffer(ByteBuffer.allocateDirect(128 + RingBufferDescriptor.TRAILER_LENGTH)));
        Task write = () -> {
            UnsafeBuffer message = new UnsafeBuffer(new byte[8]);
            message.putLong(0, 7);
            check(ring.write(1, message, 0, 8));
        };
        race(write, write, () -> {
            for (int read = 0; read < 2; ) read += ring.read((type, buffer, index, length) -> check(buffer.getLong(index) == 7));
        });
    }

    static void disrupt(ProducerType producers, WaitStrategy waiting) throws Exception {
        Disruptor<Box> disruptor = new Disruptor<>(() -> new Box(0), 2, Thread::new, producers, waiting);
        CountDownLatch handled = new CountDownLatch(3);
        int[] sum = {0};
        disruptor.handleEventsWith((box, sequence, last) -> {
            sum[0] += box.value;
            handled.countDown();
        });
        var ring = disruptor.start();
        Task publish = () -> ring.publishEvent((box, sequence) -> box.value = 2);
        if (producers == ProducerType.MULTI) race(publish, publish, publish);
        else for (int n = 0; n < 3; n++) publish.run();
        handled.await();
        check(sum[0] == 6);
        disruptor.halt();
    }

    public static void disruptorSingle() throws Exception { disrupt(ProducerType.SINGLE, new YieldingWaitStrategy()); }
    public static void disruptorMulti() throws Exception { disrupt(ProducerType.MULTI, new BlockingWaitStrategy()); }

    public static void slf4j() throws Exception {
        org.slf4j.Logger log = LoggerFactory.getLogger(Libraries.class);
        race(() -> log.info("one {}", 1), () -> log.warn("two", new Exception()));
    }
}
