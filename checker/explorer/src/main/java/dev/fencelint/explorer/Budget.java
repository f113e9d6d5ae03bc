package dev.fencelint.explorer;

import java.time.Duration;

/** How long to look for a failure, and where to start. The seeds of the runs count up. */
public record Budget(int runs, Duration time, long seed) {
  public Budget {
    if (runs < 1 || time.isNegative() || time.isZero()) {
      throw new IllegalArgumentException("the runs and the time must be more than 0");
    }
  }
}
