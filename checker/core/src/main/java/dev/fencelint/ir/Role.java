package dev.fencelint.ir;

/** What a library method means for synchronisation, where it is not itself an access. */
public enum Role {
  NONE,
  LOCK,
  /** Takes a lock that other readers may hold too. */
  READ_LOCK,
  /** Takes the lock if its result is true or not zero. */
  TRY_LOCK,
  UNLOCK,
  /** Tells whether its caller holds the lock. */
  HOLDS_LOCK,
  /** Tells whether any thread holds the lock. */
  IS_LOCKED,
  /** Returns the side of a read-write lock that readers share. */
  READ_SIDE,
  /** Starts an optimistic read. */
  OPTIMISTIC,
  /** Ends an optimistic read. */
  VALIDATE,
  /** Makes earlier writes visible to whoever receives, as a concurrent queue's {@code add}. */
  SEND,
  /** Sends and receives, as {@code putIfAbsent}. */
  TRADE,
  /** Sends, and wakes a thread. */
  WAKE,
  /** Sends, and has another thread run its receiver or a closure. */
  START,
  /** Sees the writes of whoever sent, as a concurrent queue's {@code poll}. */
  RECEIVE,
  /** Receives, and may block until another thread acts. */
  AWAIT,
  /** Wakes a thread, and orders nothing beyond what its lock does. */
  NOTIFY,
  /** Waits to be notified, and orders nothing beyond what its lock does. */
  WAIT,
  /** Lets time pass and orders nothing. */
  PAUSE,
  /** Pauses until unparked, or for no reason. */
  PARK,
  UNPARK,
  CURRENT_THREAD,
  /** Tells, or insists, that its caller runs on one certain thread. */
  ON_THREAD,
  /** Is called only in an assertion, which may be off. */
  ASSERTED,
  /** Makes an executor that runs one task at a time. */
  SERIAL_EXECUTOR,
  /** Makes an executor with several threads of its own. */
  THREAD_POOL,
  /** Makes a collection that is safe for threads, whatever its declared type. */
  CONCURRENT_COLLECTION,
  /** Makes a stream whose stages run on several threads. */
  PARALLEL,
  /** Puts its last argument into a plain collection. */
  KEEP,
  /** Gives an element of a plain collection, or a way to its elements. */
  FETCH,
  /** Reads a buffer or a segment plainly. */
  BUFFER_GET,
  BUFFER_PUT,
  /** Returns its receiver, or if static its first argument, or a view that stands for it. */
  IDENTITY,
  /** Tells whether its argument is null. */
  IS_NULL,
  NON_NULL,
  /** Returns its first argument, or its second if that is null. */
  OR_ELSE,
  /** Computes from its arguments' values and reads no state. */
  PURE,
  /** Returns a new copy of its receiver, or if static its first argument. */
  COPY,
  ARRAY_COPY,
  ARRAY_FILL;

  /** Whether it is a call like any other, which does work and says nothing of threads. */
  public boolean isOrdinary() {
    return switch (this) {
      case NONE, KEEP, FETCH, PARALLEL, SERIAL_EXECUTOR, THREAD_POOL, CONCURRENT_COLLECTION -> true;
      default -> false;
    };
  }

  /** Whether it has no effect, and reads nothing through its operands. */
  public boolean isPure() {
    return switch (this) {
      case PURE, CURRENT_THREAD, ON_THREAD, ASSERTED, HOLDS_LOCK, IS_LOCKED, READ_SIDE -> true;
      default -> false;
    };
  }

  /** Whether a thread that later receives sees what this one wrote before. */
  public boolean sends() {
    return this == SEND || this == TRADE || this == WAKE || this == START || this == AWAIT;
  }

  public boolean receives() {
    return this == RECEIVE || this == TRADE || this == AWAIT;
  }

  /** Whether it adds to a concurrent collection. */
  public boolean adds() {
    return this == SEND || this == TRADE;
  }

  /** Whether it sets another thread going. */
  public boolean wakes() {
    return this == WAKE || this == START || this == NOTIFY || this == UNPARK;
  }

  /** Whether it may block until another thread acts. */
  public boolean blocks() {
    return this == AWAIT || this == WAIT || this == PARK;
  }

  /** Whether it takes or frees a lock, or has to do with another thread. */
  public boolean synchronizes() {
    return takesLock() || this == UNLOCK || sends() || receives() || wakes() || blocks();
  }

  public boolean takesLock() {
    return this == LOCK || this == READ_LOCK || this == TRY_LOCK;
  }
}
