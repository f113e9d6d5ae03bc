package dev.fencelint.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterProperty;

/** Whatever the options, config file and baseline hold, they are obeyed or refused in one line. */
final class ParserPropertiesTest {
  private static final RuleInfo RULE = new RuleInfo("StaleRead", "", Profile.DEFAULT);
  private static final List<RuleInfo> RULES =
      List.of(RULE, new RuleInfo("Fussy", "", Profile.PEDANTIC));

  private final Path file = Files.createTempFile("fencelint", ".txt");

  ParserPropertiesTest() throws IOException {}

  @AfterProperty
  void deleteFile() throws IOException {
    Files.delete(file);
  }

  @Property(seed = "1", tries = 3000)
  void arguments(@ForAll("settings") List<String> settings) throws Exception {
    assertUsableOrRefused(() -> use(OptionParser.parse("", settings, RULES)));
  }

  @Property(seed = "2")
  void configFiles(@ForAll("settings") List<String> lines) throws Exception {
    Files.writeString(file, String.join("\n", lines));
    assertUsableOrRefused(() -> use(OptionParser.parse("", List.of("config=" + file), RULES)));
  }

  @Property(seed = "3")
  void anyBytes(@ForAll byte[] bytes) throws Exception {
    Files.write(file, bytes);
    assertUsableOrRefused(() -> use(OptionParser.parse("", List.of("config=" + file), RULES)));
    assertUsableOrRefused(() -> Baseline.read(file));
  }

  @Property(seed = "4")
  void damagedBaselines(
      @ForAll("entries") List<Baseline.Entry> entries,
      @ForAll int at,
      @ForAll("noise") String noise)
      throws Exception {
    int[] text = new Baseline(file, entries).text().codePoints().toArray();
    int cut = Math.floorMod(at, text.length);
    Files.writeString(
        file, new String(text, 0, cut) + noise + new String(text, cut + 1, text.length - cut - 1));
    assertUsableOrRefused(
        () -> {
          Baseline baseline = Baseline.read(file);
          return baseline.entries().stream().filter(baseline::isOrphan).toList();
        });
  }

  @Property(seed = "5")
  void aBaselineIsReadAsItWasWritten(@ForAll("entries") List<Baseline.Entry> entries)
      throws Exception {
    Files.writeString(file, new Baseline(file, entries).text());
    assertThat(Baseline.read(file).entries()).containsExactlyInAnyOrderElementsOf(entries);
  }

  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.of(
            "error",
            "off",
            "true",
            "StaleRead",
            "Fussy",
            "@Generated",
            "file:",
            "gen",
            "**/",
            "*",
            "?",
            "[",
            "]",
            "{",
            "}",
            "!",
            "-",
            "/",
            "\\",
            ",",
            ":",
            "=",
            "|",
            "#",
            "%",
            "%7C",
            "$1",
            "\"",
            "'",
            "//",
            "/*",
            "*/",
            " ",
            "\t",
            "\n",
            "\r",
            "\0",
            "é",
            "😀",
            "\u2028",
            "\u3000")
        .list()
        .ofMaxSize(6)
        .map(pieces -> String.join("", pieces));
  }

  @Provide
  Arbitrary<List<String>> settings() {
    Arbitrary<String> start = Arbitraries.of(OptionParser.KEYS).map(key -> key + "=");
    return Combinators.combine(Arbitraries.oneOf(start, start, noise()), noise())
        .as(String::concat)
        .list()
        .ofMaxSize(2);
  }

  @Provide
  Arbitrary<List<Baseline.Entry>> entries() {
    return Combinators.combine(noise(), noise())
        .as((path, code) -> new Baseline.Entry(path + "A.java", Signature.of("A.m", RULE, code)))
        .list()
        .ofMaxSize(3);
  }

  private boolean use(Options options) {
    return options.exclusions().cover(file) || options.runs(RULE);
  }

  private static void assertUsableOrRefused(Callable<?> parser) throws Exception {
    try {
      assertThat(parser.call()).isNotNull();
    } catch (InvalidOptionException refusal) {
      assertThat(refusal.getMessage()).isNotBlank().hasLineCount(1);
    }
  }
}
