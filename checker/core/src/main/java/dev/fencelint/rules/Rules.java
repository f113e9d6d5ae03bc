package dev.fencelint.rules;

import java.util.List;

/** The list of rules. */
public final class Rules {
  private Rules() {}

  /** Where several rules fit one access, the first of them reports it. */
  public static List<Rule> all() {
    return List.of(
        new HandleMisuse(),
        new FailedCasWithoutAcquire(),
        new PlainSpinLoop(),
        new UnsafeOptimisticRead(),
        new DoubleRelaxedLoad(),
        new DoubleVolatileLoad(),
        new MissingAcquire(),
        new MissingRelease(),
        new MissingStoreLoadFence(),
        new WriteAfterPublish(),
        new DataRace(),
        new WeakCasNotRetried(),
        new BufferNeverRefilled(),
        new ExcessOrdering(),
        new TornAccess());
  }
}
