package dev.fencelint.tests;

import dev.fencelint.tests.hosts.Reported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A comment in a fixture: {@code // expect: Rule: part of the message}, or {@code expect-pedantic}.
 */
record Expectation(Path file, int line, boolean pedantic, String rule, String messagePart) {
  private static final Pattern START = Pattern.compile("(?=// expect[:-])");
  private static final Pattern WHOLE = Pattern.compile("// expect(-pedantic)?: (\\w+): (\\S.*)");

  static List<Expectation> in(Path file) throws IOException {
    List<Expectation> found = new ArrayList<>();
    List<String> lines = Files.readAllLines(file);
    for (int i = 0; i < lines.size(); i++) {
      for (String piece : START.split(lines.get(i), -1)) {
        if (START.matcher(piece).lookingAt()) {
          found.add(parse(file, i + 1, piece.strip()));
        }
      }
    }
    return found;
  }

  static Expectation parse(Path file, int line, String comment) {
    Matcher parts = WHOLE.matcher(comment);
    if (!parts.matches()) {
      throw new IllegalArgumentException(file + ":" + line + ": malformed: " + comment);
    }
    return new Expectation(file, line, parts.group(1) != null, parts.group(2), parts.group(3));
  }

  /** One line for each expectation that no finding meets, and each finding that is left over. */
  static List<String> mismatches(List<Expectation> expected, List<Reported> findings) {
    List<String> mismatches = new ArrayList<>();
    List<Reported> unclaimed = new ArrayList<>(findings);
    for (Expectation each : expected) {
      unclaimed.stream()
          .filter(each::isMetBy)
          .findFirst()
          .ifPresentOrElse(
              unclaimed::remove,
              () ->
                  mismatches.add(
                      say(each.file, each.line, "missing", each.rule, each.messagePart)));
    }
    unclaimed.forEach(
        extra ->
            mismatches.add(
                say(extra.file(), extra.line(), "unexpected", extra.rule(), extra.message())));
    return mismatches;
  }

  private boolean isMetBy(Reported finding) {
    return finding.file().equals(file)
        && finding.line() == line
        && finding.rule().equals(rule)
        && finding.message().contains(messagePart);
  }

  private static String say(Path file, int line, String what, String rule, String message) {
    return "%s:%d: %s %s: %s"
        .formatted(Repository.ROOT.relativize(file), line, what, rule, message);
  }
}
