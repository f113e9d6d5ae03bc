package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.fencelint.tests.hosts.Cli;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** {@code --format html}, on source and a path that are full of markup. */
@DisabledOnOs(OS.WINDOWS)
final class HtmlReportTest {
  private static final String MARKUP =
      "</text></svg></pre><script>document.title='run'</script><img src=x>&amp;<!--";

  @TempDir Path folder;

  @Test
  void thePageLoadsNothingAndHasEveryPart() throws Exception {
    String page = report();

    assertThat(page)
        .contains("<h2>DoubleRelaxedLoad</h2>", "<h2>UnsafeOptimisticRead</h2>", "<mark>", "<ins>")
        .contains("Both memory models allow", "After the fix, the spec model forbids")
        .doesNotContain("<script", "<img", "<link", "<!--", "@import");
    assertThat(count(page, "<svg")).isEqualTo(2 * count(page, "<article"));
    assertThat(count(page, "href=\"#")).isEqualTo(count(page, "href="));
  }

  @Test
  void codeThatWasNotAnalysedIsNamedOnThePage() throws Exception {
    Path file = Samples.write(folder.resolve("A.java"), "class A { void f( }");

    assertThat(Cli.run("check", "--format=html", file).out())
        .contains("some code was not analysed", "A.java:1: syntax error");
  }

  @Test
  void aBrowserShowsTheMarkupAsText() throws Exception {
    Optional<Path> chromium = chromium();
    assumeTrue(chromium.isPresent(), "chromium is not on the PATH");
    String page = report();

    String dom = dom(chromium.get(), Files.writeString(folder.resolve("report.html"), page));

    assertThat(dom)
        .contains(
            "<title>Fencelint report</title>", "&lt;script&gt;document.title='run'&lt;/script&gt;")
        .contains("&amp;amp;&lt;!--", "/\"&gt;&lt;img src=x&gt;/A.java</h3>")
        .doesNotContain("<script", "<img src=\"");
    for (String tag : List.of("<article", "</figure>", "</svg>", "</text>")) {
      assertThat(count(dom, tag)).as(tag).isPositive().isEqualTo(count(page, tag));
    }
  }

  private String report() throws Exception {
    Path sources = folder.resolve("sources");
    Samples.write(
        sources.resolve("\"><img src=x>/A.java"),
        Samples.doubleLoad("A").replace("return text", "/* " + MARKUP + " */ return text"));
    Samples.write(sources.resolve("A.java"), Samples.SEQLOCK);
    return Cli.run("check", "--format=html", sources).out();
  }

  private String dom(Path chromium, Path page) throws Exception {
    List<String> command =
        new ArrayList<>(List.of(chromium.toString(), "--headless", "--dump-dom"));
    command.addAll(List.of("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"));
    command.addAll(List.of("--disable-background-networking", "--disable-component-update"));
    command.add("--user-data-dir=" + folder.resolve("profile"));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    command.add(page.toUri().toString());
    Path dom = folder.resolve("dom");
    Path log = folder.resolve("log");
    Process browser =
        new ProcessBuilder(command)
            .redirectOutput(dom.toFile())
            .redirectError(log.toFile())
            .start();
    try {
      assertThat(browser.waitFor(3, TimeUnit.MINUTES)).as("the browser ends").isTrue();
      assertThat(browser.exitValue()).as(Files.readString(log)).isZero();
    } finally {
      browser.destroyForcibly();
    }
    return Files.readString(dom);
  }

  private static Optional<Path> chromium() {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(entry -> Path.of(entry, "chromium"))
        .filter(Files::isExecutable)
        .findFirst();
  }

  private static long count(String text, String part) {
    return Pattern.compile(part, Pattern.LITERAL).matcher(text).results().count();
  }
}
