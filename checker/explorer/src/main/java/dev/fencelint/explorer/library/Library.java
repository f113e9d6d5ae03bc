package dev.fencelint.explorer.library;

import dev.fencelint.explorer.classes.CannotRun;
import dev.fencelint.explorer.classes.Classes;
import dev.fencelint.explorer.classes.Origin;
import dev.fencelint.explorer.classes.VmMethod;
import dev.fencelint.explorer.vm.Call;
import dev.fencelint.explorer.vm.Native;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** The table of all methods that the explorer runs itself, by class and name. */
public final class Library implements Native.Source {
  static final String HOST = Classes.GUEST + "Host";

  private static final String SEALED =
      "the code under test cannot reach files, sockets or processes";
  private static final Set<String> SET_UP = Set.of("registerNatives", "initIDs", "initNative");
  private static final List<String> OUTSIDE =
      List.of(
          "java/io/File",
          "java/io/RandomAccessFile",
          "java/io/UnixFileSystem",
          "java/io/WinNTFileSystem",
          "java/lang/Process",
          "java/net/",
          "java/nio/file/FileSystems",
          "sun/nio/ch/Net",
          "sun/nio/fs/");

  private final Map<String, Native> models = new HashMap<>();

  public Library() {
    ThreadModels.addTo(this);
    SystemModels.addTo(this);
    LocaleModels.addTo(this);
    ClassModels.addTo(this);
    UnsafeModels.addTo(this);
    VarHandleModels.addTo(this);
    new ReflectionModels().addTo(this);
    refuses(HOST, "openFile", SEALED);
  }

  @Override
  public @Nullable Native find(VmMethod method) {
    String owner = method.owner.name;
    if (method.owner.origin == Origin.USER) {
      return null;
    }
    if (method.is(Opcodes.ACC_NATIVE) && OUTSIDE.stream().anyMatch(owner::startsWith)) {
      throw new CannotRun(SEALED);
    }
    if (method.is(Opcodes.ACC_NATIVE) && SET_UP.contains(method.name)) {
      return call -> 0;
    }
    return switch (owner) {
      case "java/lang/Math", "java/lang/StrictMath" -> MathModels.find(method);
      case UnsafeModels.UNSAFE -> UnsafeModels.access(method).orElse(named(method));
      default -> named(method);
    };
  }

  private @Nullable Native named(VmMethod method) {
    String name = method.owner.name + "." + method.name;
    return models.getOrDefault(name + method.descriptor, models.get(name));
  }

  @Override
  public Native accessor(VmMethod call) {
    return new VarHandleCall(call);
  }

  /** The {@code names} are split by spaces. One without a descriptor stands for all overloads. */
  void gives(String owner, String names, Native model) {
    for (String name : names.split(" ", -1)) {
      models.put(owner + "." + name, model);
    }
  }

  void tests(String owner, String names, Predicate<Call> model) {
    gives(owner, names, call -> model.test(call) ? 1 : 0);
  }

  void does(String owner, String names, Consumer<Call> model) {
    gives(
        owner,
        names,
        call -> {
          model.accept(call);
          return 0;
        });
  }

  /** The methods do nothing, and return 0, false or null. */
  void ignores(String owner, String names) {
    gives(owner, names, call -> 0);
  }

  /** The methods would give a wrong answer here, or a confusing one. */
  void refuses(String owner, String names, String reason) {
    gives(
        owner,
        names,
        call -> {
          throw new CannotRun(reason);
        });
  }
}
