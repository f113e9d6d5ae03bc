package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A bug keeps its finding, and its fixed twin gets none, however the value travels to its use.
 * {@code -Dseed=N} picks other routes.
 */
final class DisguisedBugTest {
  private static final int PROGRAMS = 60;
  private static final String ACQUIRED =
      "Cell v0 = old.next.getAcquire(); if (v0 == null) return 0;";
  private static final String CAS =
      "Cell mine = new Cell(); mine.payload = n; Cell v0 = old.next.%s(null, mine); if (v0 == null) return 0;";

  private record Bug(String rule, String faulty, String fixed) {}

  private static final List<Bug> BUGS =
      List.of(
          new Bug(
              "FailedCasWithoutAcquire",
              CAS.formatted("compareAndExchangeRelease"),
              CAS.formatted("compareAndExchange")),
          new Bug("MissingAcquire", ACQUIRED.replace("Acquire", "Opaque"), ACQUIRED),
          new Bug(
              "DoubleRelaxedLoad",
              "if (old.next.getPlain() == null) return 0; Cell v0 = old.next.getAcquire();",
              ACQUIRED));

  /** Each passes the value from {@code IN} to {@code OUT}. */
  private static final List<String> ROUTES =
      List.of(
          "slots[n] = IN; Cell OUT = slots[n];",
          "Cell[] OUTs = {IN}; Cell OUT = OUTs[0];",
          "current = IN; Cell OUT = current;",
          "Relay OUTr = new Relay(); OUTr.held = IN; Cell OUT = OUTr.held;",
          "java.util.function.Supplier<Cell> OUTf = () -> IN; Cell OUT = OUTf.get();",
          "java.util.function.UnaryOperator<Cell> OUTf = each -> each; Cell OUT = OUTf.apply(IN);",
          "Cell OUT = Relay.pass20(IN);",
          "Cell OUT = IN; if (n % 3 == 0) count++; if (count > 5) count = n; else if (n > 9) count--;");

  @TempDir Path folder;

  @Test
  void findingsDoNotDependOnTheRoute() throws Exception {
    Random random = new Random(Long.getLong("seed", 1));
    Map<String, String> bodies = new TreeMap<>();
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < PROGRAMS; i++) {
      Bug bug = BUGS.get(i % BUGS.size());
      String route = route(random);
      bodies.put("bug" + i, bug.faulty() + route);
      bodies.put("fixed" + i, bug.fixed() + route);
      expected.add(bug.faulty() + route + " " + bug.rule());
    }
    for (Map.Entry<String, String> body : bodies.entrySet()) {
      write(body.getKey(), body.getValue(), random.nextBoolean());
    }

    assertThat(Cli.check(Job.of(folder)).findings())
        .map(
            finding ->
                bodies.get(finding.file().getParent().getFileName().toString())
                    + " "
                    + finding.rule())
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  private static String route(Random random) {
    int steps = 1 + random.nextInt(4);
    return IntStream.range(0, steps)
        .mapToObj(
            step ->
                ROUTES
                    .get(random.nextInt(ROUTES.size()))
                    .replace("IN", "v" + step)
                    .replace("OUT", "v" + (step + 1)))
        .collect(Collectors.joining(" ", " ", " return v" + steps + ".payload;"));
  }

  private void write(String home, String body, boolean inOneFile) throws IOException {
    String chain =
        IntStream.range(0, 20)
            .mapToObj(
                i -> "static Cell pass%d(Cell cell) { return pass%d(cell); }".formatted(i + 1, i))
            .collect(Collectors.joining());
    List<String> classes =
        List.of(
            "class Cell { int payload; final java.util.concurrent.atomic.AtomicReference<Cell> next = new java.util.concurrent.atomic.AtomicReference<>(); }",
            "class Writer { boolean install(Cell old) { Cell copy = new Cell(); copy.payload = 1; return old.next.compareAndSet(null, copy); } }",
            "class Relay { Cell held; static Cell pass0(Cell cell) { return cell; } "
                + chain
                + " }",
            "class Reader { final Cell[] slots = new Cell[8]; Cell current; int count; int read(Cell old, int n) { "
                + body
                + " } }");
    List<String> files = inOneFile ? List.of(String.join("\n", classes)) : classes;
    for (String text : files) {
      Samples.write(
          folder.resolve(home).resolve(text.split(" ", 3)[1] + ".java"),
          "package " + home + "; " + text);
    }
  }
}
