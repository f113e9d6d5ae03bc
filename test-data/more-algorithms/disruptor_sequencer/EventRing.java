package disruptor_sequencer;

import java.lang.reflect.Field;
import java.util.concurrent.atomic.AtomicLong;
import sun.misc.Unsafe;

final class Memory {
    static final Unsafe UNSAFE;

    static {
        try {
            Field field = Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            UNSAFE = (Unsafe) field.get(null);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    private Memory() {}
}

class LeftPadding {
    protected long p1, p2, p3, p4, p5, p6, p7;
}

class SequenceValue extends LeftPadding {
    protected long value = -1;
}

final class Sequence extends SequenceValue {
    private static final long VALUE_OFFSET;

    static {
        try {
            VALUE_OFFSET = Memory.UNSAFE.objectFieldOffset(SequenceValue.class.getDeclaredField("value"));
        } catch (NoSuchFieldException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    long p9, p10, p11, p12, p13, p14, p15;

    long get() {
        return Memory.UNSAFE.getLongVolatile(this, VALUE_OFFSET); // weaken: getLongVolatile => getLong
    }

    void set(long sequence) {
        Memory.UNSAFE.putOrderedLong(this, VALUE_OFFSET, sequence); // weaken: putOrderedLong => putLong
    }
}

/** A Disruptor ring of reused events, with a sequencer for many producers and one consumer. */
public final class EventRing {
    private static final class Event {
        long amount;
    }

    private static final long BASE = Memory.UNSAFE.arrayBaseOffset(int[].class);
    private static final long SCALE = Memory.UNSAFE.arrayIndexScale(int[].class);

    private final AtomicLong cursor = new AtomicLong();
    private final Sequence consumed = new Sequence();
    private final Event[] events;
    private final int[] laps;
    private long nextToConsume;

    public EventRing(int size) {
        events = new Event[size];
        laps = new int[size];
        for (int i = 0; i < size; i++) events[i] = new Event();
    }

    private int indexOf(long sequence) {
        return (int) (sequence % events.length);
    }

    private int lapOf(long sequence) {
        return (int) (sequence / events.length) + 1;
    }

    public void publish(long amount) {
        long sequence = cursor.getAndIncrement();
        while (sequence - events.length > consumed.get()) {
            Thread.onSpinWait();
        }
        events[indexOf(sequence)].amount = amount;
        Memory.UNSAFE.putOrderedInt(laps, BASE + SCALE * indexOf(sequence), lapOf(sequence)); // weaken: putOrderedInt => putInt
    }

    private boolean isAvailable(long sequence) {
        return Memory.UNSAFE.getIntVolatile(laps, BASE + SCALE * indexOf(sequence)) == lapOf(sequence); // weaken: getIntVolatile => getInt
    }

    /** Returns the sum of the events that are ready. */
    public long drain() {
        long sum = 0;
        long sequence = nextToConsume;
        for (; isAvailable(sequence); sequence++) {
            sum += events[indexOf(sequence)].amount;
        }
        if (sequence != nextToConsume) {
            nextToConsume = sequence;
            consumed.set(sequence - 1);
        }
        return sum;
    }
}
