package dev.fencelint.explorer.memory;

import java.util.Arrays;

/**
 * A view is a vector clock: for each thread, the time of its last event that happens before some
 * point. Views are never changed, so events share them.
 */
final class Views {
  static final int[] EMPTY = {};

  private Views() {}

  static int time(int[] view, int thread) {
    return thread < view.length ? view[thread] : 0;
  }

  static boolean covers(int[] view, Event event) {
    return time(view, event.thread) >= event.time;
  }

  static int[] with(int[] view, int thread, int time) {
    int[] result = Arrays.copyOf(view, Math.max(view.length, thread + 1));
    result[thread] = time;
    return result;
  }

  static int[] join(int[] first, int[] second) {
    if (includes(first, second)) {
      return first;
    }
    if (includes(second, first)) {
      return second;
    }
    int[] result = Arrays.copyOf(first, Math.max(first.length, second.length));
    for (int thread = 0; thread < second.length; thread++) {
      result[thread] = Math.max(result[thread], second[thread]);
    }
    return result;
  }

  static boolean includes(int[] view, int[] other) {
    for (int thread = 0; thread < other.length; thread++) {
      if (other[thread] > time(view, thread)) {
        return false;
      }
    }
    return true;
  }
}
