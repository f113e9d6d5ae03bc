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
  /** Code that uses a shared field or another file's synchronisation, and passes neither on. */
  USES,
  /** A field that threads may share, or an accessor of one. */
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
          "Mpmc");
  private static final List<String> SYNCHRONIZING_WORDS =
      List.of("Vector", "LockSupport", "sleep", "readLock");
  private static final List<String> EXECUTOR_PARTS =
      List.of("Executor", "Completable", "CompletionS", "ForkJoin");
  private static final List<String> THREAD_WORDS = List.of("Thread", "Timer", "TimerTask");
  private static final List<String> TASK_METHODS =
      List.of("submit", "execute", "schedule", "scheduleAtFixedRate", "scheduleWithFixedDelay");
  private static final List<String> LOCK_WORDS =
      List.of(
          "lock",
          "lockInterruptibly",
          "isLocked",
          "isHeldByCurrentThread",
          "acquire",
          "Synchronized",
          "Locked",
          "GuardedBy",
          "Holding");
  private static final List<String> SHARING_TYPES =
      List.of("ThreadSafe", "Immutable", "Runnable", "Callable");

  static Sign ofWord(String word) {
    if (choosesMode(word)) {
      return ORDERS;
    } else if (SYNCHRONIZING_WORDS.contains(word)
        || namesExecutor(word)
        || givesTask(word)
        || (hasPart(word, SYNCHRONIZING_PARTS) && !word.endsWith("Exception"))) {
      return SYNCHRONIZES;
    } else if (word.equals("Shared") || word.equals("LazyInit")) {
      return SHARED;
    }
    return LOCK_WORDS.contains(word) || word.endsWith("Lock") || SHARING_TYPES.contains(word)
        ? SHARING
        : NONE;
  }

  /** Whether a word with a sign can make evidence of a field that is only read near it. */
  static boolean exposesAll(String word) {
    return choosesMode(word)
        || namesExecutor(word)
        || givesTask(word)
        || SHARING_TYPES.contains(word);
  }

  static boolean namesExecutor(String word) {
    return THREAD_WORDS.contains(word)
        || (hasPart(word, EXECUTOR_PARTS) && !word.endsWith("Exception"));
  }

  static boolean givesTask(String word) {
    return TASK_METHODS.contains(word);
  }

  private static boolean choosesMode(String word) {
    return hasPart(word, ORDERING_PARTS) || CONTRACTS.contains(word) || namesMode(word);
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
