package dev.fencelint.explorer.memory;

import dev.fencelint.explorer.classes.Insn;
import dev.fencelint.explorer.classes.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A write to an object that only its own thread can reach so far. It becomes an event if the object
 * is shared, since a thread that gets the object through a race may miss it.
 */
@SuppressWarnings("ArrayRecordComponent") // A view is never changed.
record PrivateWrite(
    @Nullable PrivateWrite previous,
    int at,
    Kind kind,
    long before,
    long value,
    int time,
    int[] released,
    List<Insn> stack) {}
