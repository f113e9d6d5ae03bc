package dev.fencelint.explorer.vm;

import dev.fencelint.explorer.classes.Classes;
import dev.fencelint.explorer.classes.Generator;
import dev.fencelint.explorer.classes.VmClass;
import dev.fencelint.explorer.classes.VmMethod;
import dev.fencelint.explorer.memory.Choices;
import dev.fencelint.explorer.memory.Heap;
import dev.fencelint.explorer.memory.HeapObject;
import dev.fencelint.explorer.memory.Orderings;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What outlasts a run: the loaded classes, and the JDK's initialised heap. It is not thread-safe.
 */
public final class Machine {
  public final Classes classes;
  public final Generator generator;
  public final Heap heap = new Heap();
  public final Constants constants;

  final Linker linker;
  final VmClass launcher;

  private @Nullable HeapObject mainThread;

  /** The JDK's lasting state changed under a run, which cannot go on from there. */
  private static final class Restart extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  public Machine(ClassLoader userFiles, Native.Source natives) {
    classes = new Classes(userFiles);
    generator = new Generator(classes);
    constants = new Constants(classes, heap);
    linker = new Linker(this, natives);
    launcher = classes.load(Classes.GUEST + "Launcher");
    launcher.isReady = true;
    runLastingly(launcher.method("createMain", "()V"), 0);
    mainThread = heap.get(constants.statics(launcher).slots[launcher.field("main").slot]);
    runLastingly(launcher.method("boot", "()V"), 0);
  }

  /**
   * Runs a static method without parameters, and the threads that it starts. The result's objects
   * are valid until the next run.
   *
   * @param traced whether events keep their calls, and the output is kept
   * @param patience see {@link Stalls#PATIENCE}
   */
  public Run run(
      VmMethod entry,
      Supplier<Choices> choices,
      Orderings orderings,
      boolean traced,
      int patience) {
    while (true) {
      heap.reset();
      Run run = new Run(this, mainThread, choices.get(), orderings, traced, patience);
      try {
        run.finish(entry, 0);
        return run;
      } catch (Restart e) {
        // The class that caused it is initialised now.
      }
    }
  }

  /** Initialises a class of the JDK or of a framework, for this run and all later ones. */
  void prepare(VmClass type) {
    runLastingly(launcher.method("prepare", "(Ljava/lang/Class;)V"), constants.mirror(type));
  }

  private void runLastingly(VmMethod method, long argument) {
    Run run =
        new Run(this, mainThread, Choices.ORDINARY, Orderings.AS_WRITTEN, false, Stalls.PATIENCE);
    if (!heap.behindTheRun(() -> run.finish(method, argument))) {
      throw new Restart();
    }
  }
}
