package handlemisuse;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.atomic.AtomicReference;

public class Lookups {
  private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle LONGS = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
  private volatile int count;
  private final AtomicReference<Long> boxed = new AtomicReference<>();

  static VarHandle typeConstant() throws ReflectiveOperationException {
    return MethodHandles.lookup().findVarHandle(Lookups.class, "count", Long.TYPE); // expect: HandleMisuse: has type int, not long
  }

  static VarHandle rightTypeConstant() throws ReflectiveOperationException {
    return MethodHandles.lookup().findVarHandle(Lookups.class, "count", Integer.TYPE);
  }

  static VarHandle noArray() {
    return MethodHandles.arrayElementVarHandle(long.class); // expect: HandleMisuse: long is not an array type
  }

  static boolean viewMode(byte[] bytes) {
    return WORDS.compareAndSet(bytes, 0, (short) 0, (short) 1); // expect: HandleMisuse: does not support
  }

  static long viewCoordinates(byte[] bytes) {
    return (long) LONGS.get(bytes, 0); // expect: HandleMisuse: argument 1
  }

  static long rightView(ByteBuffer buffer, byte[] bytes) {
    return (long) LONGS.get(buffer, 0) + (short) WORDS.get(bytes, 0);
  }

  boolean valueOf(long expected) {
    return boxed.compareAndSet(Long.valueOf(expected), 0L); // expect: HandleMisuse: compares identity
  }

  private static VarHandle bind(String name, Class<?> type) {
    try {
      return MethodHandles.lookup().findVarHandle(Lookups.class, name, type);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  static VarHandle throughBinder() {
    return bind("cuont", int.class); // expect: HandleMisuse: has no field 'cuont'
  }

  static VarHandle rightBinder() { return bind("count", int.class); }
}
