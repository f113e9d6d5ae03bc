package dev.fencelint.explorer.search;

import dev.fencelint.explorer.memory.Actor;
import java.util.SplittableRandom;

/**
 * Answers at random. Each seed first draws a temperament, since one bug needs a switch at almost
 * every access and another needs a thread left alone for long.
 */
final class RandomChoices extends RecordedChoices {
  private static final double[] STALENESS = {0, 0.03, 0.1, 0.25, 0.5, 0.5, 0.8, 0.95};

  private final SplittableRandom random;
  private final double preemption;
  private final double staleness;
  private final boolean persists;
  private final boolean failsSpuriously;

  /**
   * Where not 0, only one place of the code in this many gets unusual answers. A place that runs
   * once then has the same chance as one that runs all the time.
   */
  private final int preemptionFocus;

  private final int stalenessFocus;
  private final int salt;

  /** A thread pool makes a hundred accesses for each of the test's, and would get every switch. */
  private final boolean sparesJdk;

  /** The run is expected to be about as long as the {@code ordinary} one. */
  RandomChoices(long seed, Trial ordinary, boolean reorders) {
    random = new SplittableRandom(seed);
    sparesJdk = random.nextBoolean();
    int length = sparesJdk ? ordinary.usersPoints() : ordinary.events();
    double drawn = STALENESS[random.nextInt(STALENESS.length)];
    staleness = reorders ? drawn : 0;
    preemptionFocus = random.nextInt(3) == 0 ? 4 << random.nextInt(5) : 0;
    stalenessFocus = random.nextInt(3) == 0 ? 2 << random.nextInt(3) : 0;
    preemption =
        preemptionFocus > 0 ? 0.6 : 0.5 / Math.pow(Math.max(4, length / 2.0), random.nextDouble());
    persists = random.nextInt(8) == 0;
    failsSpuriously = random.nextInt(4) == 0;
    salt = random.nextInt();
  }

  @Override
  int answer(Question question, Actor thread, int options) {
    return switch (question) {
      case PREEMPT -> preempts(thread) ? 1 : 0;
      case PICK, RANDOM -> random.nextInt(options);
      case STALE_LOAD -> age(thread, staleness, options);
      case EARLY_STORE -> age(thread, staleness / 2, options);
      case SPURIOUS_FAILURE -> (failsSpuriously && chance(0.25)) ? 1 : 0;
      case PERSIST -> (persists && chance(0.5)) ? 1 : 0;
      case HOIST -> (staleness > 0 && chance(0.5)) ? 1 : 0;
    };
  }

  private boolean preempts(Actor thread) {
    return chance(preemption)
        && (!sparesJdk || thread.site().isUsers())
        && inFocus(thread, preemptionFocus);
  }

  private int age(Actor thread, double probability, int options) {
    if (!chance(probability) || !inFocus(thread, stalenessFocus)) {
      return 0;
    }
    return chance(0.3)
        ? options - 1
        : Math.min(options - 1, 1 + Long.numberOfTrailingZeros(random.nextLong()));
  }

  private boolean inFocus(Actor thread, int focus) {
    if (focus == 0) {
      return true;
    }
    int mixed = (thread.fingerprint() + salt) * 0x9E3779B9;
    return (((mixed ^ (mixed >>> 15)) * 0x85EBCA6B) >>> 16) % focus == 0;
  }

  private boolean chance(double probability) {
    return random.nextDouble() < probability;
  }
}
