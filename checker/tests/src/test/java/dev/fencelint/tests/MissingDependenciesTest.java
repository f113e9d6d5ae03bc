package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Job;
import dev.fencelint.tests.hosts.Outcome;
import dev.fencelint.tests.hosts.Reported;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The command line has no class path, so a project's libraries are missing. */
final class MissingDependenciesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          import gone.Sink; import gone.Tap;       | Sink<T>            | Tap
          ''                                       | gone.Sink<T>       | gone.Tap
          import gone.*;                           | Sink<T>            | Tap
          ''                                       | Sink<T>            | Tap
          import gone.Flow;                        | Flow.Sink<T>       | Flow.Tap
          import gone.Flow.Sink; import gone.Flow; | Sink<T>            | Flow
          import static gone.Flow.Tap;             | gone.Flow.Pair<T, T> | Tap
          import gone.Sink; import gone.Tap;       | @gone.Mark Sink<T> | Tap
          """)
  void castsBetweenClassesWithMissingInterfaces(String imports, String sink, String tap)
      throws Exception {
    String casts =
        """
        interface Consumer<T> extends %s {}
        interface Source<T> extends java.util.Queue<T>, %s {}
        abstract static class Both<T> implements Consumer<T> {}
        boolean isSource(Consumer<? super String> consumer) { return consumer instanceof Source; }
        Object asSource(Both<String> both) { return (Source<String>) both; }
        void set\
        """
            .formatted(sink, tap);
    write(
        "A",
        Samples.doubleLoad("A")
            .replace("package p;", "package p; " + imports)
            .replace("void set", casts));
    assertThat(findings()).containsExactly("A.java:" + Samples.LINE);
  }

  /** The segment's class is missing before JDK 22. */
  @ParameterizedTest
  @CsvSource({"get, set, 0", "get, setRelease, 1", "getOpaque, set, 1"})
  void aNativeStructIsSharedOnlyIfSomeAccessIsOrdered(String load, String store, int count)
      throws Exception {
    write(
        "A",
        """
        import java.lang.foreign.MemorySegment;
        import java.lang.invoke.VarHandle;
        class A {
          private static final VarHandle SIZE = member(0);
          private static native VarHandle member(int index);
          int size(MemorySegment struct) {
            return (int) SIZE.%1$s(struct) > 0 ? (int) SIZE.get(struct) : 1;
          }
          void resize(MemorySegment struct, int size) { SIZE.%2$s(struct, size); }
        }
        """
            .formatted(load, store));
    assertThat(findings()).hasSize(count);
  }

  @Test
  void aMissingInterfaceMayCallAnyPublicMethod() throws Exception {
    write(
        "A",
        """
        class A {
          private static final class Cache implements gone.Measured {
            @gone.LazyInit String text;
            public int length() {
              if (text != null) {
                return text.length();
              }
              return 0;
            }
            synchronized int lockedLength() { return length(); }
            synchronized void set(String value) { text = value; }
          }
        }
        """);
    assertThat(findings()).containsExactly("A.java:6");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                      | ''               | ''                  | ''             | 0
          import gone.LazyInit;   | ''               | @LazyInit           | ''             | 1
          import gone.*;          | ''               | @Shared             | ''             | 1
          ''                      | ''               | @gone.LazyInit      | ''             | 1
          import gone.ThreadSafe; | @ThreadSafe      | ''                  | ''             | 1
          import gone.*;          | @ThreadSafe      | @GuardedBy("this")  | ''             | 0
          import gone.*;          | @gone.ThreadSafe | ''                  | @Holding("this") | 0
          """)
  void missingAnnotationsMatchByName(
      String imports, String onClass, String onField, String onMethod, int count) throws Exception {
    String cache =
        """
        %s class Cache {
          %s String text;
          int other;
          %s int length() {
            if (text != null) {
              return text.length();
            }
            return 0;
          }
          %s void set(String value) { text = value; }
        }
        """
            .formatted(onClass, onField, onMethod, onMethod);
    write("Top", "package top; " + imports + cache);
    write("Member", "package member; " + imports + "class Member { " + cache + " }");
    write("Local", "package local; " + imports + "class Local { void f() { " + cache + " } }");
    assertThat(findings()).hasSize(3 * count);
  }

  @Test
  void aMissingAnnotationCountsInAnotherFile() throws Exception {
    write("Z", "class Z { @gone.Shared String text; void set(String value) { text = value; } }");
    write("A", "class A { int length(Z z) { return z.text != null ? z.text.length() : 0; } }");
    assertThat(findings()).containsExactly("A.java:1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          void f(gone.Tap a)             | void f(gone.Sink b)
          void f(gone.Tap a)             | void f(lost.Tap b)
          void f(int i, Tap<String> a)   | void f(int i, Sink<String> b)
          void f(Tap[] a)                | void f(Sink[] b)
          <T extends Tap> void f(T a)    | <T extends Sink> void f(T b)
          void f(Tap a) {} void f(Pot a) | void f(Sink b)
          """)
  void overloadsThatDifferOnlyInMissingClassesAreAllChecked(String first, String second)
      throws Exception {
    write(
        "A",
        """
        class A {
          boolean done;
          %s { while (!done) {} }
          %s { while (!done) {} }
        }
        """
            .formatted(first, second));
    assertThat(findings()).containsExactly("A.java:3", "A.java:4");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "class %1$s extends gone.Base { %1$s() { super(gone.Types.of(%2$s)); }",
        "class %1$s extends gone.Base { %1$s(boolean b) { super(b ? %2$s : null); }",
        "class %1$s extends gone.Outer.Base { %1$s(gone.Outer outer) { outer.super(%2$s); }",
        "class %1$s { class Member extends gone.Base { Member() { super(%2$s); } }",
        "class %1$s { void f() { class Local extends gone.Base { Local() { super(%2$s); } } }",
        "class %1$s { Object f() { return new gone.Base<>(gone.Types.of(%2$s)) {}; }",
        "class %1$s { Object f() { return gone.Types.<@gone.Nullable String>of(%2$s); }",
        "class %1$s { Object f(gone.Types t) { return t.<int[], Class<@Mark ?>>of(%2$s); }"
      })
  void codeInTheArgumentsOfWhatIsMissingIsChecked(String start) throws Exception {
    String spin = "{ while (!done) {} }";
    List<String> arguments =
        List.of(
            "() -> " + spin,
            "new Runnable() { public void run() " + spin + " }",
            "new gone.Token<String>() { public void run() " + spin + " }",
            "new gone.Token<>() { public void run() " + spin + " }");
    for (int i = 0; i < arguments.size(); i++) {
      String end = " static boolean done; static void stop() { done = true; } }";
      write("A" + i, start.formatted("A" + i, arguments.get(i)) + end);
    }
    assertThat(findings()).containsExactly("A0.java:1", "A1.java:1", "A2.java:1", "A3.java:1");
  }

  @Test
  void aSupertypeInheritedFromAMissingClassMayHaveItsHeirsName() throws Exception {
    write(
        "A",
        """
        class A extends gone.Base {
          static class Root extends gone.Base {
            static class Builder extends Root.Builder {
              boolean done;
              void await() { while (!done) {} }
              void stop() { done = true; }
            }
          }
        }
        """);
    assertThat(findings()).containsExactly("A.java:5");
  }

  private void write(String name, String text) throws Exception {
    Samples.write(folder.resolve(name + ".java"), text);
  }

  private List<String> findings() throws InterruptedException {
    Outcome outcome = Cli.check(Job.of(folder));
    assertThat(outcome.errors()).isEmpty();
    assertThat(outcome.skipped()).isEmpty();
    return outcome.findings().stream().map(MissingDependenciesTest::place).toList();
  }

  private static String place(Reported finding) {
    return finding.file().getFileName() + ":" + finding.line();
  }
}
