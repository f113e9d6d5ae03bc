package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import dev.fencelint.analysis.Analysis;
import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.analysis.Thoroughness;
import dev.fencelint.cli.fix.Patch;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.facts.Site;
import dev.fencelint.lower.JavacProgram;
import dev.fencelint.repair.Remedy;
import dev.fencelint.repair.Repairs;
import dev.fencelint.rewrite.Release;
import dev.fencelint.rewrite.TreeRewriter;
import dev.fencelint.syntax.NameIndex;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The remedies that any rule may ask for, apart from the rules. */
final class FixRemediesTest {
  private static final String CHECKED_TWICE =
      "public A get() { if (it == null) { synchronized (this) { if (it == null) it = new A(); } } return it; }";
  private static final String THROUGH_A_LOCAL =
      "public A get() { A a = it; if (a == null) { synchronized (this) { a = it; if (a == null) it = a = new A(); } } return a; }";
  private static final String RESET = "public synchronized void reset() { it = null; }";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "private A it; " + CHECKED_TWICE + "| true",
        "A it; " + CHECKED_TWICE + "| false",
        "private A it; " + CHECKED_TWICE + RESET + "| false",
        "A it; " + THROUGH_A_LOCAL + RESET + "| true",
        "int it; public int get() { return it; } public void set(int to) { it = to; } | true",
        "int it; public int get() { return it; } public synchronized void step() { it++; } | true",
        "int it; public int get() { return it; } public void step() { it++; } | false"
      })
  void aFieldBecomesVolatileOnlyIfThatLeavesNoRace(String members, boolean mended)
      throws Exception {
    String fixed = repaired(members, (load, analysis) -> new Remedy.DeclareVolatile(load));

    assertThat(fixed.contains("volatile")).isEqualTo(mended);
  }

  @Test
  void volatileLoadsBecomeOne() throws Exception {
    String fixed =
        repaired(
            "volatile A it; public int get() { return it == null ? 0 : it.hashCode(); }" + RESET,
            (load, analysis) ->
                new Remedy.LoadOnce(analysis.reloads().of(load).orElseThrow(), false));

    assertThat(fixed).contains("A currentIt = it; return currentIt == null ? 0 : currentIt.hash");
  }

  /** A class of these members, after the remedy for the first access of its {@code get}. */
  private static String repaired(String members, BiFunction<Site, FileAnalysis, Remedy> remedy)
      throws IOException {
    SourceFile file = new SourceFile(Path.of("A.java"), "public class A { " + members + " }");
    JavacTask task =
        (JavacTask)
            ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, null, List.of("-proc:none"), null, List.of(file));
    CompilationUnitTree unit = task.parse().iterator().next();
    task.analyze();
    JavacProgram program =
        new JavacProgram(
            task,
            new NameIndex(task.getElements(), List.of(unit)),
            type -> Optional.empty(),
            Set.of());
    FileAnalysis analysis = new Analysis(program, Thoroughness.PEDANTIC).of(program.lower(unit));
    Site load =
        analysis.file().methods().stream()
            .filter(method -> method.method().name().equals("get"))
            .map(method -> new Site(method, method.accesses().get(0)))
            .findFirst()
            .orElseThrow();
    return new Repairs(analysis, new TreeRewriter(task, program, unit, Release.OF_COMPILATION))
        .of(remedy.apply(load, analysis))
        .map(repair -> Patch.of(repair.fix()).applyTo(file.text()))
        .orElse(file.text());
  }
}
