package dev.fencelint.syntax;

import java.util.List;

/** How strongly a name, or the code that uses it, points to threads. The weakest comes first. */
enum Sign {
  NONE,
  /**
   * A lock, a task or a promise of thread safety, which puts the mutable fields around it in
   * question.
   */
  SHARING,
  /** A plain field that threads may share, or a use of another file's synchronisation. */
  SHARED,
  /** A volatile, an atomic, a concurrent collection, a thread or a pause. */
  SYNCHRONIZES,
  /** A mode that is chosen by hand, a fence or a contract. It matters to callers at any depth. */
  ORDERS;

  private static final List<String> ORDERING_PARTS =
      List.of(
          "VarHandle",
          "varHandle",
          "Unsafe",
          "UNSAFE",
          "FieldUpdater",
          "Opaque",
          "Fence",
          "lazySet",
          "weakCompare",
          "StampedLock",
          "OptimisticRead",
          "ThreadLocalBuffer",
          "agrona",
          "jctools");
  private static final List<String> CONTRACTS =
      List.of("Published", "SingleWriter", "Unacquired", "Acquires", "Releases");
  private static final List<String> ACCESS_PREFIXES = List.of("get", "set", "compareAnd");
  private static final List<String> MODES = List.of("Plain", "Acquire", "Release");
  private static final List<String> SYNCHRONIZING_PARTS =
      List.of(
          "Atomic",
          "Concurrent",
          "CopyOnWrite",
          "Blocking",
          "TransferQueue",
          "Hashtable",
          "synchronized",
          "Mpsc",
          "Spsc",
          "Mpmc",
          "Executor",
          "Completable",
          "CompletionS",
          "ForkJoin");
  private static final List<String> SYNCHRONIZING_WORDS =
      List.of(
          "Thread",
          "Timer",
          "TimerTask",
          "Vector",
          "LockSupport",
          "sleep",
          "readLock",
          "submit",
          "execute",
          "schedule",
          "scheduleAtFixedRate",
          "scheduleWithFixedDelay");
  private static final List<String> SHARING_WORDS =
      List.of(
          "lock",
          "lockInterruptibly",
          "tryLock",
          "writeLock",
          "holdsLock",
          "isLocked",
          "isHeldByCurrentThread",
          "acquire",
          "Synchronized",
          "Locked",
          "GuardedBy",
          "Holding",
          "ThreadSafe",
          "Immutable",
          "Runnable",
          "Callable");

  static Sign ofWord(String word) {
    if (hasPart(word, ORDERING_PARTS) || CONTRACTS.contains(word) || namesMode(word)) {
      return ORDERS;
    } else if (SYNCHRONIZING_WORDS.contains(word)
        || (hasPart(word, SYNCHRONIZING_PARTS) && !word.endsWith("Exception"))) {
      return SYNCHRONIZES;
    } else if (word.equals("Shared") || word.equals("LazyInit")) {
      return SHARED;
    }
    return SHARING_WORDS.contains(word) || word.endsWith("Lock") ? SHARING : NONE;
  }

  boolean exceeds(Sign other) {
    return compareTo(other) > 0;
  }

  Sign max(Sign other) {
    return other.exceeds(this) ? other : this;
  }

  private static boolean namesMode(String word) {
    for (String mode : MODES) {
      if (word.endsWith(mode)) {
        for (String prefix : ACCESS_PREFIXES) {
          if (word.startsWith(prefix)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static boolean hasPart(String word, List<String> parts) {
    for (String part : parts) {
      if (word.contains(part)) {
        return true;
      }
    }
    return false;
  }
}
