package dev.fencelint.explorer.memory;

import dev.fencelint.explorer.classes.Kind;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables of one shared object that the run has touched. */
final class Variables {
  private static final int MOST_IN_ARRAY = 256;

  private final HeapObject object;
  private final @Nullable Variable[] near;
  private final Map<Integer, Variable> far;

  Variables(HeapObject object) {
    this.object = object;
    int places = object.slots.length + object.bytes.length;
    near = new Variable[Math.min(places, MOST_IN_ARRAY)];
    far = places > MOST_IN_ARRAY ? new HashMap<>() : Map.of();
  }

  Variable at(int at, Kind kind) {
    Variable variable = find(at);
    if (variable != null && (object.bytes.length == 0 || variable.kind.bytes == kind.bytes)) {
      return variable;
    }
    variable = new Variable(Variable.Role.DATA, object, at, kind, object.get(at, kind));
    if (object.bytes.length > 0) {
      replaceOverlapping(variable);
    }
    put(at, variable);
    return variable;
  }

  /**
   * The model has no accesses of mixed size. Where the width changes, every thread sees the newest
   * bytes and can acquire what came with them, which leaves outcomes out and adds none.
   */
  private void replaceOverlapping(Variable fresh) {
    int end = fresh.at + fresh.kind.bytes;
    for (int at = Math.max(0, fresh.at - Long.BYTES + 1); at < end; at++) {
      Variable old = find(at);
      if (old != null && at + old.kind.bytes > fresh.at) {
        int[] released = Views.join(old.newest.released, old.newest.releasedToVolatile);
        fresh.initial.released = Views.join(fresh.initial.released, released);
        put(at, null);
      }
    }
  }

  private @Nullable Variable find(int at) {
    return at < near.length ? near[at] : far.get(at);
  }

  private void put(int at, @Nullable Variable variable) {
    if (at < near.length) {
      near[at] = variable;
    } else {
      far.compute(at, (key, old) -> variable);
    }
  }
}
