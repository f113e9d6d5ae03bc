package dev.fencelint.ir;

/** What a library method means for synchronisation, where it is not itself an access. */
public enum Role {
  NONE,
  LOCK,
  /** Takes the lock if its result is true or not zero. */
  TRY_LOCK,
  UNLOCK,
  /** Says that its caller holds the lock, as {@code Thread.holdsLock} does in an assertion. */
  HOLDS_LOCK,
  /** Starts an optimistic read. */
  OPTIMISTIC,
  /** Ends an optimistic read. */
  VALIDATE,
  /** Makes earlier writes visible to whoever receives, as a concurrent queue's {@code add}. */
  SEND,
  /** Sends, and starts or wakes a thread. */
  WAKE,
  /** Sees the writes of whoever sent, as a concurrent queue's {@code poll}. */
  RECEIVE,
  /** Receives, and may block until another thread acts. */
  AWAIT,
  /** Lets time pass and orders nothing. */
  PAUSE,
  /** Pauses until unparked, or for no reason. */
  PARK,
  UNPARK,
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

  /** Whether it has nothing to do with threads. */
  public boolean isSequential() {
    return this == NONE || this == PURE || this == COPY;
  }

  /** Whether it wakes a thread, or waits for one with no end of its own. */
  public boolean involvesThreads() {
    return this == WAKE || this == UNPARK || this == PARK || this == AWAIT;
  }
}
