package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Javac;
import dev.fencelint.tests.hosts.Job;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A fix changes only ordering, so a program still compiles, and on one thread does just what it
 * did.
 *
 * <p>{@code -Dprograms=COUNT} draws more programs, and {@code -Dseed=NUMBER} others.
 */
final class FixBehaviourTest {
  @TempDir Path folder;

  @Test
  void fixedProgramsCompileAndDoWhatTheyDid() throws Exception {
    RandomPrograms programs = new RandomPrograms(Long.getLong("seed", 1));
    Map<Path, String> texts = new LinkedHashMap<>();
    for (int i = 0; i < Integer.getInteger("programs", 30); i++) {
      String text = programs.next("P" + i);
      texts.put(Samples.write(folder.resolve("P" + i + ".java"), text), text);
    }
    List<Path> files = List.copyOf(texts.keySet());
    Map<Path, List<String>> before = traces(files);

    Cli run = Cli.run("check", "--pedantic", "--fix", folder);

    assertThat(run.exitCode()).as(run.err()).isLessThan(2);
    assertThat(run.err()).contains(" 0 methods skipped");
    Map<Path, List<String>> after = traces(files);
    List<String> edited = new ArrayList<>();
    for (Path file : files) {
      String fixed = Files.readString(file);
      for (int id = 0; id < RandomPrograms.METHODS; id++) {
        String was = RandomPrograms.methodOf(texts.get(file), id);
        String now = RandomPrograms.methodOf(fixed, id);
        assertThat(after.get(file).get(id))
            .as("%s%n%s", was, now)
            .isEqualTo(before.get(file).get(id));
        if (!now.equals(was)) {
          edited.add(now);
        }
      }
    }
    assertThat(edited)
        .hasSizeGreaterThan(files.size())
        .anyMatch(method -> method.contains("current"), "has a new local")
        .anyMatch(method -> method.contains("Fence()"), "has a fence")
        .anyMatch(method -> method.contains("\"late\"; item = made;"), "has a moved write");
  }

  private Map<Path, List<String>> traces(List<Path> files)
      throws IOException, ReflectiveOperationException {
    Path classes = Files.createTempDirectory(folder, "classes");
    assertThat(
            Javac.compile(Job.of(files), List.of("-proc:none", "-XDstringConcat=inline"), classes)
                .errors())
        .isEmpty();
    Map<Path, List<String>> traces = new HashMap<>();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
      loader.setDefaultAssertionStatus(true);
      for (Path file : files) {
        Class<?> type = loader.loadClass(file.getFileName().toString().replace(".java", ""));
        IntFunction<?> program = (IntFunction<?>) type.getConstructor().newInstance();
        traces.put(
            file,
            IntStream.range(0, RandomPrograms.METHODS)
                .mapToObj(id -> (String) program.apply(id))
                .toList());
      }
    }
    return traces;
  }
}
