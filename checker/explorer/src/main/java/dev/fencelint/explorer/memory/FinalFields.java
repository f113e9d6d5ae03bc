package dev.fencelint.explorer.memory;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The guarantee of JLS 17.5: what is reached through a final field is seen at least as it was when
 * the constructor ended. A reference loaded from such a field carries the number of that view in
 * its high half, and passes it on to each reference that is loaded through it.
 */
final class FinalFields {
  /** The end of a constructor. */
  @SuppressWarnings("ArrayRecordComponent") // A view is never changed.
  record Freeze(int thread, int time, int[] view) {}

  private final List<int[]> views = new ArrayList<>(List.of(Views.EMPTY));
  private final Map<Long, Integer> numbers = new HashMap<>();

  int[] viewOf(long reference) {
    return views.get((int) (reference >>> 32));
  }

  /** {@code loaded}, with the guarantee of the reference that it was loaded through. */
  long through(long holder, long loaded) {
    if (holder >>> 32 == 0 || (int) loaded == 0) {
      return loaded;
    }
    long both = (holder & ~0xFFFFFFFFL) | (loaded >>> 32);
    return tagged(loaded, both, () -> Views.join(viewOf(holder), viewOf(loaded)));
  }

  /** {@code loaded}, with the guarantee of a freeze that {@code reader} may not know of. */
  long frozen(long loaded, Freeze freeze, Actor reader) {
    if ((int) loaded == 0
        || freeze.thread == reader.id
        || Views.time(reader.view, freeze.thread) >= freeze.time) {
      return loaded;
    }
    return tagged(
        loaded,
        ~((long) freeze.time << 32 | loaded >>> 32),
        () -> Views.join(viewOf(loaded), Views.with(freeze.view, freeze.thread, freeze.time)));
  }

  /** The same inputs give the same number, so that a spinning loop's locals repeat. */
  private long tagged(long reference, long key, Supplier<int[]> view) {
    int number =
        numbers.computeIfAbsent(
            key,
            unused -> {
              int[] wanted = view.get();
              for (int known = views.size() - 1; known > views.size() - 16 && known > 0; known--) {
                if (Arrays.equals(views.get(known), wanted)) {
                  return known;
                }
              }
              views.add(wanted);
              return views.size() - 1;
            });
    return (long) number << 32 | (reference & 0xFFFFFFFFL);
  }
}
