package dev.fencelint.explorer.vm;

import dev.fencelint.explorer.classes.VmClass;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Asks the interpreter to throw an exception in the code under test, as the JVM itself would. */
public final class Thrown extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The exception's internal name. */
  final String type;

  public Thrown(Class<? extends Throwable> type, @Nullable String message) {
    super(message, null, false, false);
    this.type = Type.getInternalName(type);
  }

  public static Thrown nullPointer() {
    return new Thrown(NullPointerException.class, null);
  }

  public static Thrown badIndex(long index, int length) {
    return new Thrown(
        ArrayIndexOutOfBoundsException.class,
        "Index " + index + " out of bounds for length " + length);
  }

  public static Thrown badCast(VmClass from, VmClass to) {
    return new Thrown(
        ClassCastException.class,
        "class " + from.javaName() + " cannot be cast to class " + to.javaName());
  }
}
