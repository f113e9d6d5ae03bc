package dev.fencelint.explorer.library;

import static dev.fencelint.explorer.library.Library.HOST;

import dev.fencelint.explorer.classes.Insn;
import dev.fencelint.explorer.classes.Kind;
import dev.fencelint.explorer.classes.VmClass;
import dev.fencelint.explorer.classes.VmField;
import dev.fencelint.explorer.memory.Heap;
import dev.fencelint.explorer.memory.HeapObject;
import dev.fencelint.explorer.memory.Memory;
import dev.fencelint.explorer.memory.Mode;
import dev.fencelint.explorer.vm.Call;
import dev.fencelint.explorer.vm.Constants;
import dev.fencelint.explorer.vm.StackTraces;
import dev.fencelint.explorer.vm.Thrown;
import java.util.SplittableRandom;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The native methods of objects, arrays, strings, numbers, exceptions and the runtime. */
final class SystemModels {
  /** Enough for the JDK to take its parallel paths, and few enough to keep its pools small. */
  private static final int PROCESSORS = 3;

  private static final String OBJECT = "java/lang/Object";
  private static final String SYSTEM = "java/lang/System";
  private static final String RUNTIME = "java/lang/Runtime";

  private SystemModels() {}

  static void addTo(Library library) {
    library.gives(OBJECT, "getClass", call -> call.constants().mirror(call.object(0).type));
    library.gives(OBJECT, "hashCode", SystemModels::identityHash);
    library.gives(OBJECT, "clone", SystemModels::copy);
    library.gives(
        SYSTEM, "identityHashCode", call -> call.integer(0) == 0 ? 0 : identityHash(call));
    library.ignores(SYSTEM, "getSecurityManager");
    library.does(SYSTEM, "arraycopy", SystemModels::arraycopy);
    library.refuses(SYSTEM, "load loadLibrary", "native libraries cannot be loaded");
    library.gives(RUNTIME, "availableProcessors", call -> PROCESSORS);
    library.gives(
        RUNTIME, "maxMemory totalMemory freeMemory", call -> (long) Heap.MAX_MEGABYTES << 20);
    library.ignores(RUNTIME, "gc runFinalization addShutdownHook removeShutdownHook");

    library.gives("java/lang/String", "intern", call -> call.constants().intern(call.text(0)).id);
    library.ignores("java/lang/StringUTF16", "isBigEndian");
    library.gives("java/lang/Float", "floatToRawIntBits intBitsToFloat", call -> call.raw(0));
    library.gives("java/lang/Double", "doubleToRawLongBits longBitsToDouble", call -> call.raw(0));
    library.tests("java/util/concurrent/atomic/AtomicLong", "VMSupportsCS8", call -> true);
    library.ignores(
        "jdk/internal/misc/CDS",
        "isDumpingClassList0 isDumpingArchive0 isSharingEnabled0 getCDSConfigStatus"
            + " initializeFromArchive getRandomSeedForDumping");
    library.ignores("jdk/internal/misc/VM", "initialize initializeFromArchive getSavedProperty");
    library.tests("jdk/internal/misc/VM", "isBooted isModuleSystemInited", call -> true);
    library.gives("jdk/internal/misc/VM", "initLevel", call -> 4);
    library.ignores("jdk/internal/misc/PreviewFeatures", "isPreviewEnabled");
    library.ignores(
        "java/security/AccessController",
        "getStackAccessControlContext getInheritedAccessControlContext getProtectionDomain"
            + " ensureMaterializedForStackWalk");
    library.ignores("java/nio/Bits", "reserveMemory unreserveMemory");
    library.ignores("java/util/logging/Level$KnownLevel", "add");
    library.ignores("java/lang/NullPointerException", "getExtendedNPEMessage");

    library.gives(
        "java/lang/Throwable",
        "fillInStackTrace()Ljava/lang/Throwable;",
        call -> {
          StackTraces.fillIn(call.object(0), call.thread);
          return call.raw(0);
        });
    library.gives(HOST, "stackTrace", SystemModels::stackTrace);
    library.does(HOST, "print", call -> call.run.print(call.object(0)));
    library.gives(HOST, "properties", call -> strings(call, properties()));
  }

  private static long identityHash(Call call) {
    HeapObject object = call.object(0);
    if (object.id >= call.thread.youngFrom) {
      call.thread.effects++;
    }
    int seed = object.model instanceof VmClass type ? type.name.hashCode() : object.id;
    return 1L + new SplittableRandom(seed).nextInt(Integer.MAX_VALUE - 1);
  }

  private static long copy(Call call) {
    HeapObject original = call.object(0);
    Memory memory = call.run.memory;
    if (original.length >= 0) {
      int copy = call.heap().newArray(original.type, original.length).id;
      memory.copy(call.raw(0), 0, copy, 0, original.elementKind(), original.length);
      return copy;
    }
    if (!original.type.isSubtypeOf(call.classes().load("java/lang/Cloneable"))) {
      throw new Thrown(CloneNotSupportedException.class, original.type.javaName());
    }
    HeapObject copy = call.heap().newInstance(original.type);
    for (VmField field : original.type.layout) {
      long value = Place.of(call.raw(0), original, field).load(memory, Mode.PLAIN_LOAD);
      Place.of(copy.id, copy, field).store(memory, Mode.PLAIN_STORE, value);
    }
    memory.freeze(copy);
    return copy.id;
  }

  private static void arraycopy(Call call) {
    HeapObject source = call.object(0);
    HeapObject target = call.object(2);
    int from = call.integer(1);
    int to = call.integer(3);
    int count = call.integer(4);
    if (source.length < 0 || target.length < 0 || source.elementKind() != target.elementKind()) {
      throw new Thrown(ArrayStoreException.class, "arraycopy: type mismatch");
    }
    if ((from | to | count) < 0 || count > source.length - from || count > target.length - to) {
      throw new Thrown(ArrayIndexOutOfBoundsException.class, "arraycopy: out of bounds");
    }
    Kind kind = source.elementKind();
    Memory memory = call.run.memory;
    if (source.type.isSubtypeOf(target.type)) {
      int start = HeapObject.placeOf(from, kind);
      memory.copy(call.raw(0), start, call.raw(2), HeapObject.placeOf(to, kind), kind, count);
      return;
    }
    for (int i = 0; i < count; i++) {
      long element = memory.load(call.raw(0), source, from + i, kind, Mode.PLAIN_LOAD);
      call.run.checkElement(target, element);
      memory.store(call.raw(2), target, to + i, kind, Mode.PLAIN_STORE, element);
    }
  }

  private static long stackTrace(Call call) {
    String element = "java/lang/StackTraceElement";
    Constants constants = call.constants();
    ToLongFunction<Insn> describe =
        insn ->
            call.heap()
                .newInstance(call.classes().load(element))
                .with("declaringClass", constants.string(insn.method.owner.javaName()))
                .with("methodName", constants.string(insn.method.name))
                .with("fileName", constants.string(insn.method.owner.node.sourceFile))
                .with("lineNumber", insn.line == 0 ? -1 : insn.line)
                .id;
    return constants.array(element, StackTraces.of(call.object(0)).stream().mapToLong(describe)).id;
  }

  static long strings(Call call, Stream<String> texts) {
    return call.constants().array("java/lang/String", texts.mapToLong(call.constants()::string)).id;
  }

  private static Stream<String> properties() {
    return System.getProperties().stringPropertyNames().stream()
        .sorted()
        .flatMap(name -> Stream.of(name, System.getProperty(name, "")));
  }
}
