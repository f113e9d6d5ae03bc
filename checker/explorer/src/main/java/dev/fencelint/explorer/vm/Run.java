package dev.fencelint.explorer.vm;

import static java.util.Objects.requireNonNull;

import dev.fencelint.explorer.classes.CannotRun;
import dev.fencelint.explorer.classes.Insn;
import dev.fencelint.explorer.classes.VmMethod;
import dev.fencelint.explorer.memory.Choices;
import dev.fencelint.explorer.memory.HeapObject;
import dev.fencelint.explorer.memory.Memory;
import dev.fencelint.explorer.memory.Orderings;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** One run of a test: its threads, its memory and how it ended. */
public final class Run {
  /** How many instructions one run may execute. */
  public static final long MAX_STEPS = 200_000_000;

  private static final int MOST_OUTPUT = 20_000;

  public final Machine machine;
  public final Memory memory;
  public final Scheduler scheduler;
  public final Monitors monitors;
  public final Initialisers initialisers;
  public final Threads threads;

  /** How many instructions it has executed. */
  public long steps;

  public final Choices choices;

  final Stalls stalls;

  private final boolean traced;
  private final StringBuilder output = new StringBuilder();
  private @Nullable Ending ending;

  Run(
      Machine machine,
      @Nullable HeapObject mainThread,
      Choices choices,
      Orderings orderings,
      boolean traced,
      int patience) {
    this.machine = machine;
    this.choices = choices;
    this.traced = traced;
    VmThread main = new VmThread(0, mainThread);
    memory = new Memory(machine.heap, main, choices, orderings, traced);
    scheduler = new Scheduler(main, choices);
    stalls = new Stalls(memory.graph, scheduler, patience);
    monitors = new Monitors(machine.heap, memory, scheduler, choices);
    initialisers = new Initialisers(machine, memory, scheduler);
    threads = new Threads(machine, memory, scheduler);
  }

  void finish(VmMethod entry, long argument) {
    Interpreter interpreter = new Interpreter(this);
    VmThread thread = scheduler.current();
    thread.detour(entry, argument);
    while (ending == null) {
      threads.resume(thread);
      try {
        interpreter.execute(thread);
      } catch (CannotRun e) {
        throw e.in(thread.trace(VmThread.MAX_DEPTH));
      }
      if (thread.frame == null) {
        threads.end(thread);
      }
      VmThread next = ending == null ? scheduler.next() : thread;
      if (next == null) {
        List<VmThread> stuck = scheduler.stuck();
        ending = stuck.isEmpty() ? new Ending.Passed() : new Ending.Hung(stuck);
      } else {
        thread = next;
      }
    }
    if (machine.heap.isLasting() && ending instanceof Ending.Hung) {
      throw new CannotRun("a class of the JDK blocks while it is initialised");
    }
  }

  public Ending ending() {
    return requireNonNull(ending);
  }

  /** Ends the run at once, whatever its threads are doing. */
  public void end(Ending how) {
    ending = how;
    memory.touched = true;
  }

  /**
   * Lets the current thread describe its exception undisturbed, and without adding to the graph.
   */
  public void freeze() {
    memory.stopRecording();
    scheduler.isFrozen = true;
  }

  /** Throws in the code under test if the reference is null. */
  public HeapObject object(long reference) {
    HeapObject object = machine.heap.find(reference);
    if (object == null) {
      throw Thrown.nullPointer();
    }
    return object;
  }

  /** The same, with a message that says what {@code use} tried to do. */
  HeapObject object(long reference, Insn use) {
    HeapObject object = machine.heap.find(reference);
    if (object != null) {
      return object;
    }
    String attempt =
        use.node instanceof FieldInsnNode field
            ? (use.opcode == Opcodes.GETFIELD ? "read" : "assign") + " field \"" + field.name
            : "invoke \"" + ((MethodInsnNode) use.node).name + "()";
    throw new Thrown(NullPointerException.class, "Cannot " + attempt + "\" on null");
  }

  /** Throws in the code under test unless the array can hold the reference. */
  public void checkElement(HeapObject array, long reference) {
    HeapObject element = machine.heap.find(reference);
    if (element != null && !element.type.isSubtypeOf(requireNonNull(array.type.component))) {
      throw new Thrown(ArrayStoreException.class, element.type.javaName());
    }
  }

  /** Keeps the last of what a traced run prints. */
  public void print(HeapObject text) {
    if (traced) {
      output.append(machine.constants.text(text));
      output.delete(0, Math.max(0, output.length() - MOST_OUTPUT));
    }
  }

  public String output() {
    return output.toString();
  }

  /** A seed for a random number generator of the code under test. */
  public long random() {
    VmThread thread = scheduler.current();
    thread.effects++;
    long drawn = choices.choose(Choices.Question.RANDOM, thread, Integer.MAX_VALUE);
    return new SplittableRandom(drawn << 32 | (long) thread.id << 20 | thread.points++).nextLong();
  }
}
