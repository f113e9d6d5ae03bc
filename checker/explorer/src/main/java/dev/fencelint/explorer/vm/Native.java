package dev.fencelint.explorer.vm;

import dev.fencelint.explorer.classes.VmMethod;
import org.jspecify.annotations.Nullable;

/** A model of a method that the explorer runs itself. */
public interface Native {
  /** Returns the method's result, or anything if it has none. */
  long run(Call call);

  /** Knows which methods have models. */
  interface Source {
    /** Null if the method's own code is to run. */
    @Nullable Native find(VmMethod method);

    /** The model of one call of a {@code VarHandle}, whose descriptor is that of the call. */
    Native accessor(VmMethod call);
  }
}
