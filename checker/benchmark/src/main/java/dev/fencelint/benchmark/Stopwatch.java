package dev.fencelint.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Runs a program to its end, and times it. */
final class Stopwatch {
  // Java cannot ask for the CPU time of a process that has ended, but a POSIX shell can.
  private static final String SCRIPT = "log=$1; shift; \"$@\" >\"$log\" 2>&1; s=$?; times; exit $s";
  private static final Pattern TIME = Pattern.compile("(\\d+)m([\\d.,]+)s");

  /** In seconds. The CPU time is that of all threads, in user and system mode. */
  record Cost(double cpu, double wall) {}

  private Stopwatch() {}

  /** Fails if the exit code is above {@code worstExit}: a run that gave up would look fast. */
  static Cost time(List<String> command, int worstExit, Path log)
      throws IOException, InterruptedException {
    Files.createDirectories(log.toAbsolutePath().getParent());
    List<String> words = new ArrayList<>(List.of("sh", "-c", SCRIPT, "sh", log.toString()));
    words.addAll(command);
    long start = System.nanoTime();
    Process shell = new ProcessBuilder(words).redirectErrorStream(true).start();
    shell.getOutputStream().close();
    String times = new String(shell.getInputStream().readAllBytes(), UTF_8);
    int exitCode = shell.waitFor();
    double wall = (System.nanoTime() - start) / 1e9;
    if (exitCode > worstExit) {
      throw new IOException("exit code " + exitCode + "; see " + log);
    }
    // The first two times are the shell's own.
    double cpu =
        TIME.matcher(times)
            .results()
            .skip(2)
            .mapToDouble(
                time ->
                    60 * Double.parseDouble(time.group(1))
                        + Double.parseDouble(time.group(2).replace(',', '.')))
            .sum();
    return new Cost(cpu, wall);
  }
}
