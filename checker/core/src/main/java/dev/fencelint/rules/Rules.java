package dev.fencelint.rules;

import java.util.List;

/** The list of rules. */
public final class Rules {
  private Rules() {}

  public static List<Rule> all() {
    return List.of();
  }
}
