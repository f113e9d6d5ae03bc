package bug.array_layout_of_wrong_type;

import java.lang.reflect.Field;
import sun.misc.Unsafe;

public final class Lockers {
    private static final Unsafe U;
    static {
        try {
            Field f = Unsafe.class.getDeclaredField("theUnsafe");
            f.setAccessible(true);
            U = (Unsafe) f.get(null);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }
    private static final int START = U.arrayBaseOffset(long[].class);
    private static final int STEP = U.arrayIndexScale(long[].class);

    private final Object[] doors;

    public Lockers(int count) { doors = new Object[count]; }

    private long place(int door) {
        return START + (long) java.util.Objects.checkIndex(door, doors.length) * STEP;
    }

    public Object contents(int door) {
        return U.getObjectVolatile(doors, place(door)); // expect: HandleMisuse: layout of long[], but the array is Object[]
    }
}
