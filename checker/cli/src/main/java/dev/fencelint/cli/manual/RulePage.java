package dev.fencelint.cli.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.fencelint.report.Profile;
import dev.fencelint.report.RuleInfo;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the manual says of one rule. Its source is the Markdown resource of the rule's name, in
 * which one diff gives both examples, so that they differ by the fix alone.
 *
 * @param problem what goes wrong, and how to put it right
 * @param bad a source file with one finding, on the line whose comment names the rule
 * @param good the same file with none
 */
public record RulePage(
    RuleInfo rule, String problem, String bad, String good, String leftAlone, String limits) {
  private static final Pattern SOURCE =
      Pattern.compile(
          """
          ## What goes wrong

          (?<problem>.+)

          ## Example

          ```diff
          (?<example>.+)
          ```

          ## Left alone

          (?<leftAlone>.+)

          ## Known limits

          (?<limits>.+)""",
          Pattern.DOTALL);

  public static RulePage of(RuleInfo rule) {
    Matcher parts = SOURCE.matcher(source(rule.name() + ".md"));
    if (!parts.matches()) {
      throw new IllegalStateException(rule.name() + ".md lacks the form " + SOURCE);
    }
    return new RulePage(
        rule,
        parts.group("problem"),
        without("+", parts.group("example")),
        without("-", parts.group("example")),
        parts.group("leftAlone"),
        parts.group("limits"));
  }

  /** The whole page. It has no links or tables, so that it reads as plain text too. */
  public String markdown() {
    return """
        # %s

        %s %s

        ## What goes wrong

        %s

        ## Bad

        ```java
        %s```

        ## Good

        ```java
        %s```

        ## Left alone

        %s

        ## Known limits

        %s

        To accept a finding, put `@SuppressWarnings("%1$s")` on a declaration around it.
        """
        .formatted(
            rule.name(),
            rule.summary(),
            rule.profile() == Profile.DEFAULT ? "On by default." : "Needs `--pedantic`.",
            problem,
            bad,
            good,
            leftAlone,
            limits);
  }

  private static String without(String sign, String diff) {
    return diff.lines()
        .filter(line -> !line.startsWith(sign))
        .map(line -> line.isEmpty() ? line : line.substring(1))
        .collect(joining("\n", "", "\n"));
  }

  private static String source(String name) {
    try (InputStream in = RulePage.class.getResourceAsStream(name)) {
      if (in == null) {
        throw new IllegalStateException("the rule has no page: " + name + " is missing");
      }
      return new String(in.readAllBytes(), UTF_8).lines().collect(joining("\n")).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
