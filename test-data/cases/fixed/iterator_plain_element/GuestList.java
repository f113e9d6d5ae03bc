package fixed.iterator_plain_element;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Iterator;

final class Seats {
    private static final VarHandle SEAT = MethodHandles.arrayElementVarHandle(Object[].class);

    static Object peek(Object[] a, int i) { return SEAT.get(a, i); }
    static Object load(Object[] a, int i) { return SEAT.getVolatile(a, i); }
    static void store(Object[] a, int i, Object v) { SEAT.setRelease(a, i, v); }
}

public class GuestList implements Iterable<Object> {
    private final Object[] seats = new Object[512];

    public boolean admit(Object guest) {
        for (int i = 0; i < seats.length; i++) {
            if (Seats.peek(seats, i) == null) {
                Seats.store(seats, i, guest);
                return true;
            }
        }
        return false;
    }

    public boolean isSeated(Object guest) {
        for (int i = 0; i < seats.length; i++) {
            if (guest.equals(Seats.load(seats, i))) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Iterator<Object> iterator() { return new RollCall(seats); }

    private static final class RollCall implements Iterator<Object> {
        private final Object[] row;
        private int at;
        private Object upcoming;

        RollCall(Object[] row) {
            this.row = row;
            advance();
        }

        private void advance() {
            upcoming = null;
            while (upcoming == null && at < row.length) {
                upcoming = Seats.load(row, at++);
            }
        }

        @Override public boolean hasNext() { return upcoming != null; }

        @Override public Object next() {
            Object guest = upcoming;
            advance();
            return guest;
        }
    }
}
