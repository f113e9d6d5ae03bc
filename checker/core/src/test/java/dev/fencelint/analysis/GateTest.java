package dev.fencelint.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.sun.source.tree.CompilationUnitTree;
import dev.fencelint.Sources;
import dev.fencelint.ir.Unit;
import dev.fencelint.lower.JavacProgram;
import dev.fencelint.report.Finding;
import dev.fencelint.report.Profile;
import dev.fencelint.rewrite.Release;
import dev.fencelint.rewrite.TreeRewriter;
import dev.fencelint.rules.Findings;
import dev.fencelint.syntax.FileGate;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Passing over methods changes no finding of the full analysis. */
final class GateTest {
  /** The members of a class whose field {@code value} threads share, each for a single reason. */
  private static final Map<String, String> SHARED =
      Map.of(
          "monitor",
          "int value; synchronized void clear() { value = 0; }",
          "lock",
          "int value; void clear(java.util.concurrent.locks.Lock l) { l.lock(); value = 0; l.unlock(); }",
          "holding",
          "int value; @Holding void clear() { value = 0; }",
          "annotated",
          "@Shared int value; void set(int v) { value = v; }",
          "handle",
          "int value; static final java.lang.invoke.VarHandle V; static { try {"
              + " V = java.lang.invoke.MethodHandles.lookup().findVarHandle(Box.class, \"value\", int.class);"
              + " } catch (Exception e) { throw new Error(e); } } void set(int v) { V.setOpaque(this, v); }");

  /** A lock is evidence by default only against accesses that name the field. */
  private static final Set<String> BY_LOCK = Set.of("monitor", "lock", "holding");

  /** Ways for another file to load {@code value} twice. */
  private static final Map<String, String> ROUTES =
      Map.of(
          "direct", "int f(Box b, int[] all) { return b.value > 0 ? all[b.value - 1] : 1; }",
          "accessor", "int f(Box b) { return b.get() != 0 ? b.get() : 1; }",
          "allocated",
              "int f(Box b) { Getter g = new BoxGetter(); return g.of(b) != 0 ? g.of(b) : 1; }",
          "returned",
              "int f(Box b) { Getter g = Getter.make(); return g.of(b) != 0 ? g.of(b) : 1; }",
          "constant", "int f(Box b) { Getter g = Getter.ONE; return g.of(b) != 0 ? g.of(b) : 1; }");

  private static final String FLAG =
      "class Flag { boolean done; Flag next; boolean isDone() { return done; } %s }";

  @TempDir Path folder;

  /** {@code -Dsources=FOLDER} tries other code than the fixtures. */
  @Test
  void onTheFixtures() throws IOException {
    Verdicts verdicts = judge(Path.of(System.getProperty("sources", "../../test-data/cases")));
    assertThat(verdicts.quiet()).isNotEmpty();
  }

  @Test
  void whereverTheEvidenceIsAndHoweverItIsReached() throws IOException {
    Set<String> readers = new TreeSet<>();
    for (Map.Entry<String, String> shared : SHARED.entrySet()) {
      String home = shared.getKey();
      write(home, "Box", "final class Box { int get() { return value; } %s }", shared.getValue());
      write(
          home,
          "Getter",
          "abstract class Getter { static final BoxGetter ONE = new BoxGetter(); abstract int of(Box b); %s }",
          "static Getter make() { return new BoxGetter(); }");
      write(
          home,
          "BoxGetter",
          "final class BoxGetter extends Getter { %s }",
          "int of(Box b) { return b.value; }");
      for (Map.Entry<String, String> route : ROUTES.entrySet()) {
        String reader =
            write(home, route.getKey(), "class " + route.getKey() + " { %s }", route.getValue());
        if (!BY_LOCK.contains(home) || route.getKey().equals("direct")) {
          readers.add(reader);
        }
      }
    }
    assertThat(judge(folder).faulty()).containsAll(readers);
  }

  @Test
  void loopsThatSpinAreAnalysedAndLoopsThatAdvanceAreNot() throws IOException {
    List<String> spinning =
        loops(
            "spin",
            "void f() { while (!done) {} }",
            "void f() { while (!isDone()) {} }",
            "void f() { for (int i = 0; !done; i++) {} }",
            "int n; void f(int[] all) { while (!done) { for (int each : all) { n += each; } } }",
            "String s; void f() { while (s.isEmpty()) {} }",
            "Boolean b; void f() { while (!b.booleanValue()) {} }",
            "void f() { do { Thread.onSpinWait(); } while (!done); }",
            "void f() { g(false); } private void g(boolean limited) {"
                + " for (int i = 0; !done; i++) { if (limited && i > 9) { break; } } }");
    List<String> advancing =
        loops(
            "advance",
            "void f(int n) { for (int i = 0; i < n && !done; i++) {} }",
            "void f(int[] all) { for (int each : all) { done = each > 0; } }",
            "void f(Iterable<Flag> all) { for (Flag each : all) { each.done = true; } }",
            "void f(java.util.Iterator<Flag> all) { while (all.hasNext()) { all.next(); } }",
            "void f() { for (Flag each = this; each != null; each = each.next) {} }");
    Verdicts verdicts = judge(folder);
    assertThat(verdicts.faulty()).containsExactlyInAnyOrderElementsOf(spinning);
    assertThat(verdicts.quiet()).containsExactlyInAnyOrderElementsOf(advancing);
  }

  @Test
  void contractsAndRequestsNeedNoAtomicAccess() throws IOException {
    write("p", "Gate", "interface Gate { %s }", "@Acquires void pass();");
    List<String> faulty =
        List.of(
            write("p", "Open", "class Open implements Gate { %s }", "public void pass() {}"),
            write(
                "p",
                "Param",
                "class Param { int size; %s }",
                "int f(@Unacquired Param p) { return p.size; }"),
            write(
                "p",
                "Request",
                "class Request { %s }",
                "Object f() throws Exception { return java.lang.invoke.MethodHandles.lookup()"
                    + ".findVarHandle(Request.class, \"gone\", int.class); }"));
    assertThat(judge(folder).faulty()).containsAll(faulty);
  }

  @Test
  void aLoopThatPausesIsAnalysedEvenIfItAdvances() throws IOException {
    List<String> waiting =
        loops(
            "pause",
            "void f() throws Exception { for (int i = 0; i < 9 && !done; i++) { Thread.sleep(1); } }",
            "void f() { for (int i = 0; i < 9 && !done; i++) { Thread.yield(); } }",
            "void f() { for (int i = 9; i > 0; i--) { if (isDone()) { return; } rest(); } }"
                + " void rest() { Thread.onSpinWait(); }",
            "void f(int[] delays) { for (int each : delays) { if (done) { return; }"
                + " java.util.concurrent.locks.LockSupport.parkNanos(each); } }");

    assertThat(judge(folder).faulty()).containsExactlyInAnyOrderElementsOf(waiting);
  }

  @Test
  void aLongCalleeInAnotherFileMattersIfItPublishes() throws IOException {
    String padding = "count++; ".repeat(12);
    write(
        "p",
        "Board",
        "public class Board { int count; volatile Item last; %s }",
        "public int peek() { return last.size; }"
            + "public void post(Item item) { %s last = item; }".formatted(padding)
            + "public int tally() { %s return last == null ? 0 : count; }".formatted(padding));
    write("p", "Item", "class Item { %s }", "int size;");
    String poster =
        write(
            "p",
            "Poster",
            "class Poster { %s }",
            "void f(Board b) { Item item = new Item(); b.post(item); item.size = 1; }");
    String counter =
        write("p", "Counter", "class Counter { %s }", "int f(Board b) { return b.tally(); }");
    Verdicts verdicts = judge(folder);
    assertThat(verdicts.faulty()).containsExactly(poster);
    assertThat(verdicts.quiet()).contains(counter);
  }

  @Test
  void aFileIsPassedOverUnlessItsLocksAssignOrItsTasksAreReal() throws IOException {
    write("p", "Job", "interface Job { %s }", "void execute();");
    write(
        "p",
        "Reads",
        "class Reads { int n; %s }",
        "synchronized int f() { return n; } void g() { n = 1; }");
    write("p", "Runs", "class Runs { int n; %s }", "void f(Job job) { n++; job.execute(); }");
    write(
        "p",
        "Steps",
        "class Steps { int n; %s }",
        "synchronized void f() { g(); } private void g() { (this.n)++; }");
    try (Sources sources = new Sources(folder)) {
      FileGate gate =
          new FileGate(sources.names, sources.task.getElements(), type -> Optional.empty());
      assertThat(sources.trees)
          .filteredOn(gate::admits)
          .map(tree -> Path.of(tree.getSourceFile().toUri()).getFileName().toString())
          .containsExactly("Steps.java");
    }
  }

  @Test
  void aLockCountsForAFieldThatItAssignsThroughAnotherFilesSetter() throws IOException {
    write(
        "p",
        "Holder",
        "class Holder { private int[] a; %s }",
        "int[] get() { return a; } void set(int[] b) { a = b; }");
    String user =
        write(
            "p",
            "User",
            "class User { final Holder h = new Holder(); %s }",
            "int[] f() { if (h.get() == null) { synchronized (this) {"
                + " if (h.get() == null) { h.set(new int[] {1}); } } } return h.get(); }");
    assertThat(judge(folder).faulty()).containsExactly(user);
  }

  @Test
  void anInheritedMethodLeadsToTheHeirsInAnyPackage() throws IOException {
    List<String> readers = new ArrayList<>();
    for (String home : List.of("p", "sun.p", "jdk.p")) {
      write(
          home,
          "Base",
          "abstract class Base { abstract int raw(); %s }",
          "int get() { return raw(); }");
      write(
          home,
          "Box",
          "final class Box extends Base { int raw() { return value; } %s }",
          SHARED.get("annotated"));
      readers.add(write(home, "Reader", "class Reader { %s }", ROUTES.get("accessor")));
    }

    assertThat(judge(folder).faulty()).containsAll(readers);
  }

  @Test
  void helpersThatCallEachOtherHaveTheirCallersLockWhicheverIsAskedFirst() throws IOException {
    String tooLongToInline = "count += n; ".repeat(400);
    String outer = "private void outer(int n) { %s a = null; inner(n); inner(n); }";
    String inner = "private void inner(int n) { %s b = null; if (n > 0) { outer(n - 1); } }";
    List<String> readers = new ArrayList<>();
    int packages = 0;
    for (String lock : List.of("synchronized", "")) {
      for (String helpers : List.of(outer + inner, inner + outer)) {
        for (List<String> fields : List.of(List.of("a", "b"), List.of("b", "a"))) {
          String home = "p" + packages++;
          write(
              home,
              "Box",
              "class Box { int count; Object a; Object b; %s }",
              "public synchronized void set(Object o) { a = o; b = o; }"
                  + "public synchronized void clear(int n) { outer(n); }"
                  + "public %s void drop(int n) { outer(n); }".formatted(lock)
                  + helpers.formatted(tooLongToInline, tooLongToInline));
          for (String field : fields) {
            String name = "Reader" + fields.indexOf(field);
            String reader =
                write(
                    home,
                    name,
                    "class " + name + " { %s }",
                    "int f(Box x) { return x.%1$s != null ? x.%1$s.hashCode() : 0; }"
                        .formatted(field));
            if (!lock.isEmpty()) {
              readers.add(reader);
            }
          }
        }
      }
    }

    assertThat(judge(folder).faulty()).containsExactlyInAnyOrderElementsOf(readers);
  }

  private List<String> loops(String prefix, String... methods) throws IOException {
    List<String> names = new ArrayList<>();
    for (String method : methods) {
      names.add(write(prefix + names.size(), "Flag", FLAG, method));
    }
    return names;
  }

  private String write(String home, String name, String type, String members) throws IOException {
    Path file = Files.createDirectories(folder.resolve(home)).resolve(name + ".java");
    Files.writeString(file, "package " + home + "; " + type.formatted(members));
    return file.toUri().getPath();
  }

  private record Verdicts(Set<String> quiet, Set<String> faulty) {}

  private static Verdicts judge(Path root) throws IOException {
    Verdicts verdicts = new Verdicts(new TreeSet<>(), new TreeSet<>());
    try (Sources sources = new Sources(root)) {
      JavacProgram program = sources.program;
      Analysis gated = new Analysis(program, Thoroughness.GATED);
      Analysis full = new Analysis(program, Thoroughness.FULL);
      FileGate bySyntax =
          new FileGate(sources.names, sources.task.getElements(), type -> Optional.empty());
      for (CompilationUnitTree file : sources.trees) {
        Unit unit = program.lower(file);
        URI uri = file.getSourceFile().toUri();
        TreeRewriter rewriter = new TreeRewriter(sources.task, program, file, Release.OF_SOURCE);
        FileAnalysis analysis = gated.of(unit);
        List<Finding> expected = findings(full.of(unit), uri, rewriter);
        assertThat(findings(analysis, uri, rewriter)).isEqualTo(expected);
        assertThat(bySyntax.admits(file) || expected.isEmpty()).as("%s is admitted", uri).isTrue();
        if (analysis.suspects().isEmpty() || !bySyntax.admits(file)) {
          verdicts.quiet().add(uri.getPath());
        }
        if (!expected.isEmpty()) {
          verdicts.faulty().add(uri.getPath());
        }
      }
    }
    return verdicts;
  }

  private static List<Finding> findings(FileAnalysis analysis, URI file, TreeRewriter rewriter) {
    Findings findings = new Findings(analysis, file, Profile.DEFAULT, rewriter);
    analysis.suspects().forEach(findings::check);
    return findings.all(failure -> fail(failure.reason()));
  }
}
