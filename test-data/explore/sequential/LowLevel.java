import java.lang.invoke.*;
import java.lang.reflect.*;
import java.nio.*;
import java.util.*;
import java.util.concurrent.atomic.*;
import sun.misc.Unsafe;

/** Each method prints the same under the explorer as on the JVM. */
public class LowLevel {
    volatile int count;
    volatile long total;
    volatile String name = "a";
    byte small;
    double real;
    static short shared;

    record Pair(int left, String right) {}

    interface Action {
        Object run() throws Throwable;
    }

    static void show(Object... values) {
        System.out.println(Arrays.deepToString(values));
    }

    static Object attempt(Action action) {
        try {
            return action.run();
        } catch (Throwable e) {
            return e.getClass().getSimpleName();
        }
    }

    private static int twice(int n) {
        return 10 / n * 2;
    }

    public static void varHandles() throws Exception {
        MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(LowLevel.class, MethodHandles.lookup());
        VarHandle total = lookup.findVarHandle(LowLevel.class, "total", long.class);
        VarHandle small = lookup.unreflectVarHandle(LowLevel.class.getDeclaredField("small"));
        VarHandle real = lookup.findVarHandle(LowLevel.class, "real", double.class);
        VarHandle shared = lookup.findStaticVarHandle(LowLevel.class, "shared", short.class);
        VarHandle strings = MethodHandles.arrayElementVarHandle(Object[].class);
        LowLevel o = new LowLevel();
        total.setRelease(o, 5);
        total.set(o, Long.valueOf(6));
        show(total.getAndAdd(o, 1), (double) total.getAcquire(o), total.compareAndExchange(o, 7L, 9L), total.getAndBitwiseXor(o, 3L), o.total);
        show(small.getAndAdd(o, (byte) -128), small.compareAndSet(o, (byte) -128, (byte) 1), real.getAndAdd(o, 0.5), real.get(o), shared.getAndSet((short) 3), shared.getOpaque());
        Object[] array = new String[2];
        show(strings.compareAndSet(array, 1, null, "x"), attempt(() -> strings.getAndSet(array, 0, 1)), attempt(() -> strings.get(array, 2)), attempt(() -> (Integer) strings.get(array, 1)));
        show(attempt(() -> (int) total.get(o)), attempt(() -> total.get((LowLevel) null)), attempt(() -> total.get("other")), attempt(() -> lookup.findVarHandle(LowLevel.class, "total", int.class)), total.varType());
    }

    public static void atomics() {
        LowLevel o = new LowLevel();
        show(AtomicIntegerFieldUpdater.newUpdater(LowLevel.class, "count").addAndGet(o, 2), AtomicLongFieldUpdater.newUpdater(LowLevel.class, "total").getAndIncrement(o));
        show(AtomicReferenceFieldUpdater.newUpdater(LowLevel.class, String.class, "name").updateAndGet(o, s -> s + "b"), attempt(() -> AtomicIntegerFieldUpdater.newUpdater(LowLevel.class, "small")));
        AtomicLongArray longs = new AtomicLongArray(2);
        longs.lazySet(1, 4);
        DoubleAdder adder = new DoubleAdder();
        adder.add(1.5);
        show(longs, adder, new AtomicStampedReference<>("a", 1).attemptStamp("a", 2), new AtomicBoolean().getAndSet(true), new AtomicReferenceArray<>(new String[] {"q"}));
    }

    public static void buffers() {
        VarHandle big = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
        for (ByteBuffer buffer : List.of(ByteBuffer.allocate(200), ByteBuffer.allocateDirect(200))) {
            buffer.putLong(0x0102030405060708L).put((byte) 9).putInt(-2).putDouble(1.5).put(new byte[100]).flip();
            show(buffer.getInt(2), buffer.order(ByteOrder.LITTLE_ENDIAN).getShort(), buffer.slice().get(0), buffer.asIntBuffer().get(0), buffer, attempt(() -> buffer.getLong(199)));
            int[] ints = new int[9];
            buffer.order(ByteOrder.BIG_ENDIAN).rewind().asIntBuffer().get(ints);
            show(ints, attempt(() -> big.getAndAdd(buffer, 4, 255)), big.get(buffer, 4), attempt(() -> big.getVolatile(buffer, 1)), attempt(() -> big.get(buffer, 198)));
            show(attempt(() -> big.getAndSet(buffer.asReadOnlyBuffer().slice(0, 0), 0, 1)) != null, buffer.hashCode(), buffer.equals(buffer.duplicate()));
        }
        show(MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN).get(new byte[] {0, 1, 2, 3, 4, 5, 6, 7, 8}, 1));
    }

    public static void unsafe() throws Exception {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Unsafe unsafe = (Unsafe) field.get(null);
        LowLevel o = (LowLevel) unsafe.allocateInstance(LowLevel.class);
        long total = unsafe.objectFieldOffset(LowLevel.class.getDeclaredField("total"));
        unsafe.putOrderedLong(o, total, 3);
        Object[] array = new Object[3];
        unsafe.putOrderedObject(array, unsafe.arrayBaseOffset(Object[].class) + 2L * unsafe.arrayIndexScale(Object[].class), "x");
        long address = unsafe.allocateMemory(128);
        unsafe.setMemory(address, 128, (byte) 1);
        unsafe.putInt(address + 4, 7);
        address = unsafe.reallocateMemory(address, 256);
        byte[] copy = new byte[8];
        unsafe.copyMemory(null, address, copy, Unsafe.ARRAY_BYTE_BASE_OFFSET, 8);
        unsafe.fullFence();
        show(o.name, unsafe.compareAndSwapLong(o, total, 3, 4), unsafe.getAndAddLong(o, total, 1), o.total, array, unsafe.getLongVolatile(null, address), copy);
        unsafe.freeMemory(address);
    }

    public static void reflection() throws Exception {
        Method twice = LowLevel.class.getDeclaredMethod("twice", int.class);
        Field total = LowLevel.class.getDeclaredField("total");
        LowLevel o = LowLevel.class.getDeclaredConstructor().newInstance();
        total.setLong(o, 8);
        show(twice.invoke(null, 5), attempt(() -> twice.invoke(null, 0)), twice, total, total.get(o), String.class.getMethod("length").invoke("abc"), attempt(() -> Class.forName("no.Such")));
        show(Pair.class.isRecord(), Pair.class.getRecordComponents(), Pair.class.getSimpleName(), Pair.class.getCanonicalName(), Pair.class.getEnclosingClass(), Modifier.toString(Pair.class.getModifiers()));
        show(int[].class.getComponentType(), int.class.isPrimitive(), ArrayList.class.getSuperclass(), Action.class.isInterface(), Number.class.isAssignableFrom(Long.class), ArrayList.class.getGenericSuperclass(), String.class.getPackageName());
        Object longs = Array.newInstance(long.class, 2);
        Array.set(longs, 1, 5);
        show(longs, Array.get(longs, 1), Array.getLength(longs), LowLevel.class.getClassLoader().loadClass("LowLevel") == LowLevel.class, LowLevel.class.getResource("absent.txt"));
    }

    public static void methodHandles() throws Throwable {
        Class<?> found = MethodHandles.lookup().findClass("java.lang.Integer");
        show(found, (int) MethodHandles.lookup().findStaticGetter(found, "SIZE", int.class).invokeExact());
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandle concat = lookup.findVirtual(String.class, "concat", MethodType.methodType(String.class, String.class));
        MethodHandle twice = lookup.findStatic(LowLevel.class, "twice", MethodType.methodType(int.class, int.class));
        MethodHandle pair = lookup.findConstructor(Pair.class, MethodType.methodType(void.class, int.class, String.class));
        show((String) concat.invokeExact("a", "b"), concat.bindTo("c").invoke("d"), (int) twice.invokeExact(2), pair.invokeWithArguments(1, "r"), concat.type(), attempt(() -> twice.invoke(0)));
    }
}
