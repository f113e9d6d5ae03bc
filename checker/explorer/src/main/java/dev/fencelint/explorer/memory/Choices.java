package dev.fencelint.explorer.memory;

/** Decides whatever the model leaves open in a run. The answer 0 is always the ordinary course. */
public interface Choices {
  Choices ORDINARY = (question, thread, options) -> 0;

  /** What is being decided. */
  enum Question {
    /** Whether another thread takes over from one that could go on. */
    PREEMPT,
    /** Which thread runs next, or is notified, where one must be picked. */
    PICK,
    /** How many writes back from the newest a load or an update reads. */
    STALE_LOAD,
    /** How many writes back from the newest a store lands. */
    EARLY_STORE,
    /** Whether a weak CAS fails for no reason. */
    SPURIOUS_FAILURE,
    /** Whether a thread that offers to give way is left running for a long while. */
    PERSIST,
    /** Whether a spinning loop's plain loads are made once, before the loop. */
    HOIST,
    /** The seed of a random number generator. */
    RANDOM
  }

  /**
   * Answers with a number below {@code options}. The thread and its count of {@code points} name
   * the place in a way that most changes to other answers leave alone.
   */
  int choose(Question question, Actor thread, int options);
}
