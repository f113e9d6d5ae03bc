package dev.fencelint.explorer.vm;

import dev.fencelint.explorer.memory.HeapObject;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Why a thread cannot run.
 *
 * @param subject the monitor, thread or class that it waits for, if there is one
 * @param deadline when it ends anyway, by the run's clock
 */
public record Wait(
    Reason reason, @Nullable HeapObject subject, BooleanSupplier isOver, long deadline) {
  public static final long FOREVER = Long.MAX_VALUE;

  /** What a thread can wait for. */
  public enum Reason {
    MONITOR,
    NOTIFY,
    JOIN,
    PARK,
    SLEEP,
    CLASS,
    SPIN
  }
}
