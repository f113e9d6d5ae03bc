package dev.fencelint.explorer.search;

import dev.fencelint.explorer.memory.Actor;
import dev.fencelint.explorer.memory.Choices.Question;

/** An answer other than the ordinary one. A list of them is all that sets one run apart. */
public record Decision(Place place, int answer) {
  record Place(Question question, int thread, int points) {
    Place(Question question, Actor thread) {
      this(question, thread.id, thread.points);
    }
  }

  /** Whether it lets an access pass over a write. */
  boolean reorders() {
    return place.question == Question.STALE_LOAD
        || place.question == Question.EARLY_STORE
        || place.question == Question.HOIST;
  }
}
