package dev.fencelint.explorer.library;

import dev.fencelint.explorer.classes.CannotRun;
import dev.fencelint.explorer.classes.Code;
import dev.fencelint.explorer.classes.VmMethod;
import dev.fencelint.explorer.vm.Native;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Leaves floating-point functions to this JVM, whose results may differ from their bytecode's. */
final class MathModels {
  private MathModels() {}

  static @Nullable Native find(VmMethod method) {
    boolean binary = method.descriptor.equals("(DD)D");
    if (!method.is(Opcodes.ACC_PUBLIC) || !(binary || method.descriptor.equals("(D)D"))) {
      return null;
    }
    Class<?>[] parameters = new Class<?>[method.arguments.length];
    Arrays.fill(parameters, double.class);
    return call -> {
      Object[] arguments = new Object[parameters.length];
      Arrays.setAll(arguments, i -> Double.longBitsToDouble(call.raw(i)));
      Class<?> owner = method.owner.name.equals("java/lang/Math") ? Math.class : StrictMath.class;
      try {
        return Code.bits((Number) owner.getMethod(method.name, parameters).invoke(null, arguments));
      } catch (ReflectiveOperationException e) {
        throw new CannotRun(method + " is not modelled", e);
      }
    };
  }
}
