package dev.fencelint.explorer.search;

import dev.fencelint.explorer.memory.Actor;
import dev.fencelint.explorer.memory.Choices;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Choices that remember their decisions. */
abstract class RecordedChoices implements Choices {
  final List<Decision> made = new ArrayList<>();

  /** Gives the listed answers again, and the ordinary one everywhere else. */
  static RecordedChoices replaying(List<Decision> decisions) {
    Map<Decision.Place, Integer> answers = new HashMap<>();
    decisions.forEach(decision -> answers.put(decision.place(), decision.answer()));
    return new RecordedChoices() {
      @Override
      int answer(Question question, Actor thread, int options) {
        return Math.min(answers.getOrDefault(new Decision.Place(question, thread), 0), options - 1);
      }
    };
  }

  abstract int answer(Question question, Actor thread, int options);

  @Override
  public final int choose(Question question, Actor thread, int options) {
    int answer = answer(question, thread, options);
    if (answer != 0) {
      made.add(new Decision(new Decision.Place(question, thread), answer));
    }
    return answer;
  }
}
