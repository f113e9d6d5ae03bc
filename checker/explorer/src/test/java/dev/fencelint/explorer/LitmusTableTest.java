package dev.fencelint.explorer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.explorer.report.Axioms;
import dev.fencelint.explorer.search.Sampler;
import dev.fencelint.explorer.vm.Run;
import dev.fencelint.model.Condition;
import dev.fencelint.model.Instruction;
import dev.fencelint.model.LitmusSyntaxException;
import dev.fencelint.model.LitmusTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs litmus tests as Java programs, and compares what appears with what the model allows. */
final class LitmusTableTest {
  private static final String FRAME =
      """
      import java.lang.invoke.*;
      public class Litmus {
        static final VarHandle H = MethodHandles.arrayElementVarHandle(int[].class);
        static void race(Runnable... tasks) throws InterruptedException {
          Thread[] threads = new Thread[tasks.length];
          for (int i = 0; i < tasks.length; i++) (threads[i] = new Thread(tasks[i])).start();
          for (Thread thread : threads) thread.join();
        }
      %s}
      """;

  @Test
  void noForbiddenOutcomeAppearsAndEveryAllowedOneButLoadBuffering() throws Exception {
    List<String[]> rows =
        Files.readAllLines(Fixtures.DATA.resolve("litmus.tsv")).stream()
            .skip(1)
            .map(row -> row.split("\t"))
            .toList();
    List<LitmusTest> tests = new ArrayList<>();
    for (String[] row : rows) {
      tests.add(LitmusTest.parse(row[1], row[2]));
    }
    Fixtures fixtures = compile(tests);
    List<String> wrong = new ArrayList<>();
    for (int n = 0; n < rows.size(); n++) {
      String name = rows.get(n)[0];
      boolean expected =
          rows.get(n)[3].equals("allowed") && !name.matches("LB\\+.*|JLS-causality-16");
      Sampler sampler = fixtures.sampler(TestMethod.parse("Litmus#t" + n));
      boolean appears =
          IntStream.range(0, expected ? 200_000 : 150 * Fixtures.EFFORT)
              .anyMatch(seed -> sampler.sample(seed, true).failed());
      if (appears != expected) {
        wrong.add(name + (appears ? " appears" : " does not appear"));
      }
    }
    assertThat(wrong).isEmpty();
  }

  @Test
  void theAxiomsAllowEveryRunOfRandomPrograms() throws Exception {
    for (int seed = 0; seed < Fixtures.EFFORT; seed++) {
      Random random = new Random(seed);
      List<LitmusTest> tests = new ArrayList<>();
      while (tests.size() < 120) {
        tests.add(randomTest(random));
      }
      Fixtures fixtures = compile(tests);
      int reordered = 0;
      for (int n = 0; n < tests.size(); n++) {
        Sampler sampler = fixtures.sampler(TestMethod.parse("Litmus#t" + n));
        for (int run = 0; run < 60; run++) {
          Run traced = sampler.trace(sampler.sample(run, true));
          assertThat(Axioms.allow(traced)).as("%s with the seed %d", tests.get(n), run).isTrue();
          reordered +=
              traced.memory.graph.events().stream().anyMatch(event -> event.passedOver) ? 1 : 0;
        }
      }
      assertThat(reordered).isGreaterThan(2_000);
    }
  }

  /**
   * Each leans to some of the modes, since a mix of all would seldom form the cycles that matter.
   */
  private static LitmusTest randomTest(Random random) throws LitmusSyntaxException {
    List<String> forms =
        new ArrayList<>(
            List.of(
                "@.get()",
                "@.set(#)",
                "@.getOpaque()",
                "@.setOpaque(#)",
                "@.getAcquire()",
                "@.setRelease(#)",
                "@.getVolatile()",
                "@.setVolatile(#)",
                "@.getAndAdd(1)",
                "@.getAndAddAcquire(1)",
                "@.getAndSetRelease(#)",
                "@.compareAndSet(0,#)",
                "@.weakCompareAndSetPlain(1,#)",
                "fullFence()",
                "acquireFence()",
                "releaseFence()"));
    Collections.shuffle(forms, random);
    List<String> favoured = new ArrayList<>(forms.subList(0, 5));
    favoured.addAll(
        List.of("@.getVolatile()", "@.setVolatile(#)", "@.getOpaque()", "fullFence()")
            .subList(0, random.nextInt(5)));
    StringJoiner threads = new StringJoiner(" || ", "x.setOpaque(1); ", "");
    for (int thread = 2 + random.nextInt(3); thread > 0; thread--) {
      threads.add(
          Stream.generate(() -> favoured.get(random.nextInt(favoured.size())))
              .limit(2 + random.nextInt(5))
              .map(
                  form ->
                      form.replace('@', "xxyyz".charAt(random.nextInt(5)))
                          .replace('#', "012".charAt(random.nextInt(3))))
              .collect(joining("; ")));
    }
    return LitmusTest.parse(threads.toString(), "x=99");
  }

  /** Method {@code tN} fails if test {@code N} ends in its outcome. */
  private static Fixtures compile(List<LitmusTest> tests) throws IOException {
    StringBuilder methods = new StringBuilder();
    for (int n = 0; n < tests.size(); n++) {
      LitmusTest test = tests.get(n);
      List<String> registers = new ArrayList<>();
      String threads =
          test.threads().stream()
              .map(
                  thread ->
                      thread.stream()
                          .map(i -> statement(i, test, registers))
                          .collect(joining(" ", "() -> {", "}")))
              .collect(joining(", "));
      String outcome =
          test.outcome().stream()
              .map(
                  part ->
                      (part instanceof Condition.Register
                              ? "r[" + registers.indexOf(part.name())
                              : "m[" + test.variables().indexOf(part.name()))
                          + "] == "
                          + part.value())
              .collect(joining(" && "));
      methods.append(
          "static void t%d() throws Exception { int[] m = new int[9], r = new int[9]; race(%s); if (%s) throw new Error(); }\n"
              .formatted(n, threads, outcome));
    }
    return Fixtures.of("Litmus", FRAME.formatted(methods));
  }

  private static String statement(
      Instruction instruction, LitmusTest test, List<String> registers) {
    if (!(instruction instanceof Instruction.Access access)) {
      return "VarHandle." + instruction.method() + "();";
    }
    String call =
        "H.%s(m, %d%s)"
            .formatted(
                access.method(),
                test.variables().indexOf(access.variable()),
                access.arguments().stream().map(value -> ", " + value).collect(joining()));
    if (access.register() == null) {
      return call + ";";
    }
    registers.add(access.register());
    boolean yieldsSuccess = access instanceof Instruction.Cas cas && !cas.yieldsWitness();
    return "r["
        + (registers.size() - 1)
        + "] = "
        + (yieldsSuccess ? call + " ? 1 : 0;" : "(int) " + call + ";");
  }
}
