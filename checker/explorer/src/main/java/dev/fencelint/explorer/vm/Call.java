package dev.fencelint.explorer.vm;

import static java.util.Objects.requireNonNull;

import dev.fencelint.explorer.classes.Classes;
import dev.fencelint.explorer.classes.VmClass;
import dev.fencelint.explorer.classes.VmMethod;
import dev.fencelint.explorer.memory.Heap;
import dev.fencelint.explorer.memory.HeapObject;
import org.jspecify.annotations.Nullable;

/** A call of a {@link Native}. The arguments count from 0, and the receiver is the first. */
public final class Call {
  public final Run run;
  public final VmThread thread;
  public final VmMethod method;
  private final int base;

  boolean repeats;
  @Nullable VmMethod substitute;

  Call(Run run, VmThread thread, VmMethod method, int base) {
    this.run = run;
    this.thread = thread;
    this.method = method;
    this.base = base;
  }

  public long raw(int argument) {
    return thread.stack[base + method.offsets[argument]];
  }

  public int integer(int argument) {
    return (int) raw(argument);
  }

  public boolean flag(int argument) {
    return integer(argument) != 0;
  }

  /** Throws in the code under test if the argument is null. */
  public HeapObject object(int argument) {
    return run.object(raw(argument));
  }

  public String text(int argument) {
    return constants().text(object(argument));
  }

  /** The class that a {@code Class} argument stands for. */
  public VmClass type(int argument) {
    return (VmClass) requireNonNull(object(argument).model);
  }

  public Constants constants() {
    return run.machine.constants;
  }

  public Classes classes() {
    return run.machine.classes;
  }

  public Heap heap() {
    return run.machine.heap;
  }

  /** Makes the same call again when the thread next runs this frame. */
  public long again() {
    repeats = true;
    return 0;
  }

  /** Passes the arguments on to a static method. */
  public long passTo(VmMethod other) {
    substitute = other;
    return 0;
  }
}
