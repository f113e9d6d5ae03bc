package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Job;
import dev.fencelint.tests.hosts.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Half-written code is analysed as far as it parses. {@code -Dseed=N} picks other damage. */
final class BrokenFixtureTest {
  private static final long SEED = Long.getLong("seed", 1);
  private static final Pattern WORD = Pattern.compile("\\w+");

  /** javac gives up on a name that is missing or taken, and crashes on some stray keywords. */
  private static final Pattern BEYOND_JAVAC =
      Pattern.compile(
          "declared twice|javac could not enter its class|javac\\.(comp\\.Attr\\.visitTree|code\\.Symbol.MethodSymbol\\.<init>)");

  /** javac 17 fails an assertion when it enters this. */
  private static final String CRASH =
      "class %s { else a[i] = (int) b; switch (x) { case A: return 1; } }";

  enum Damage {
    TRUNCATED,
    /** Its start is joined to the end of another text. */
    SPLICED,
    /** One line stands in the place of another, which often parses but does not compile. */
    LINE_COPIED,
    /** One word stands in the place of another, which gives wrong types and unknown names. */
    WORD_COPIED
  }

  @ParameterizedTest
  @EnumSource
  void whatJavacCanReadIsAnalysed(
      Damage damage, @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) throws Exception {
    String previous = "";
    int count = 0;
    for (Path file : Repository.javaFiles("test-data/cases")) {
      String text = Files.readString(file);
      int body = text.indexOf('{');
      Random random = new Random(31 * SEED + text.hashCode());
      String damaged = damage(damage, text.substring(body), previous, random);
      Path copy = Files.createDirectory(folder.resolve("" + count++)).resolve(file.getFileName());
      Files.writeString(copy, text.substring(0, body) + damaged);
      previous = text.substring(body);
    }

    Outcome outcome = Cli.check(Job.of(folder).withOptions("pedantic"));

    assertThat(outcome.skipped()).as("skipped in %s", folder).allMatch(BEYOND_JAVAC.asPredicate());
    assertThat(outcome.errors())
        .isNotEmpty()
        .allMatch(error -> error.contains("syntax error") || error.contains("javac failed"));
    assertThat(outcome.findings()).as("findings in what is left").isNotEmpty();
    assertThat(outcome.succeeded()).isFalse();
  }

  @Test
  void aFileThatCrashesJavacIsLeftOutAlone(@TempDir Path folder) throws Exception {
    for (String name : List.of("A", "C", "E")) {
      Samples.write(folder.resolve(name + ".java"), Samples.doubleLoad(name));
    }
    for (String name : List.of("B", "D")) {
      Samples.write(folder.resolve(name + ".java"), CRASH.formatted(name));
    }

    Outcome outcome = Cli.check(Job.of(folder));

    assertThat(outcome.findings()).hasSize(3);
    assertThat(outcome.errors()).hasSize(2);
  }

  private static String damage(Damage damage, String text, String other, Random random) {
    String start = text.substring(0, random.nextInt(text.length()));
    return switch (damage) {
      case TRUNCATED -> start;
      case SPLICED -> start + other.substring(random.nextInt(other.length() + 1));
      case LINE_COPIED -> copyOne(Pattern.compile(".+"), text, random);
      case WORD_COPIED -> copyOne(WORD, copyOne(WORD, text, random), random);
    };
  }

  private static String copyOne(Pattern piece, String text, Random random) {
    List<MatchResult> pieces = piece.matcher(text).results().toList();
    MatchResult from = pieces.get(random.nextInt(pieces.size()));
    MatchResult to = pieces.get(random.nextInt(pieces.size()));
    return text.substring(0, to.start()) + from.group() + text.substring(to.end());
  }
}
