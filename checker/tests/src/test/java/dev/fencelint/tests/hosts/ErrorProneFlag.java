package dev.fencelint.tests.hosts;

import dev.fencelint.rules.Rules;
import java.util.ArrayList;
import java.util.List;

/** The javac argument that starts Error Prone. */
public final class ErrorProneFlag {
  private ErrorProneFlag() {}

  /**
   * Turns off Error Prone's own checks, which would reject some fixtures, and appends the flags.
   */
  public static String onlyFencelint(List<String> flags) {
    List<String> words = new ArrayList<>(List.of("-Xplugin:ErrorProne", "-XepDisableAllChecks"));
    Rules.all().forEach(rule -> words.add("-Xep:" + rule.info().name()));
    words.addAll(flags);
    return String.join(" ", words);
  }
}
