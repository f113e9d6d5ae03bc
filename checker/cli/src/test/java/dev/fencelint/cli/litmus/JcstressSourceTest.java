package dev.fencelint.cli.litmus;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.cli.Main;
import dev.fencelint.model.LitmusTest;
import dev.fencelint.model.Position;
import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.infra.processors.JCStressTestProcessor;

/** Each source is compiled with jcstress's own processor, and its actors then run one by one. */
class JcstressSourceTest {
  @TempDir Path folder;

  @Test
  void everyInstructionCompilesAndLinksWithItsResultKeptOrNot() throws Exception {
    List<String> kept = new ArrayList<>();
    List<String> discarded = new ArrayList<>();
    List<String> outcome = new ArrayList<>();
    for (VarHandle.AccessMode mode : VarHandle.AccessMode.values()) {
      String method = mode.methodName();
      boolean isCas = method.contains("ompareAnd");
      boolean isLoad = method.startsWith("get") && !method.startsWith("getAnd");
      String call = "x." + method + (isCas ? "(-1,2)" : isLoad ? "()" : "(0)");
      discarded.add(call);
      if (!method.startsWith("set")) {
        kept.add(method + "=" + call);
        outcome.add(method + "=0");
      }
    }
    String fences =
        "fullFence(); acquireFence(); releaseFence(); loadLoadFence(); storeStoreFence()";
    String threads =
        String.join(" || ", String.join(";", kept), String.join(";", discarded), fences);

    assertRunsToItsOutcome(
        "every", LitmusTest.parse(threads, String.join("&", outcome)), Captions.NONE);
  }

  @Test
  void awkwardNamesAndCaptionsStayOutOfTheCode() throws Exception {
    String threads =
        "VarHandle.set(1); MethodHandles.set(2); lookup.set(3); r.set(4); class.set(5); _.set(6);"
            + " x.set(7); X.set(8); größe.set(9); gr__e.set(10); 𝒳.set(11); $.set(12);"
            + " Expect.set(13); fullFence() || r=r.get(); won=x.compareAndSet(7,-7); this=X.get()";
    String outcome = "r=4 & won=1 & this=8 & x=-7 & größe=9 & 𝒳=11 & _=6 & [r]=4";
    Captions captions =
        new Captions(
            Map.of(
                new Position(0, 0), "\\u000a } not Java \\user \\é */",
                new Position(0, 1), "one\ntwo\rthree \\"),
            Map.of(0, "\"%s\" \\\\u000d }"));

    assertRunsToItsOutcome("9 ../é.java", LitmusTest.parse(threads, outcome), captions);
  }

  @Test
  void expectsWhatTheSpecModelSays() throws Exception {
    String volatiles =
        "x.setVolatile(1); r0=y.getVolatile() || y.setVolatile(1); r1=x.getVolatile()";
    LitmusTest strong = LitmusTest.parse(volatiles, "r0=0 & r1=0");
    LitmusTest weak = LitmusTest.parse(volatiles.replace("Volatile", "Opaque"), "r0=0 & r1=0");

    assertThat(JcstressSource.write("Strong", strong, Captions.NONE))
        .contains("id = \"0, 0\", expect = Expect.FORBIDDEN");
    assertThat(JcstressSource.write("Weak", weak, Captions.NONE))
        .contains("id = \"0, 0\", expect = Expect.ACCEPTABLE_INTERESTING");
  }

  @Test
  void checkWritesATestForEachFindingAndEachFix() throws Exception {
    Path tests = folder.resolve("tests");
    PrintWriter ignored = new PrintWriter(Writer.nullWriter());

    Main.run(
        ignored,
        ignored,
        "check",
        "--pedantic",
        "--jcstress=" + tests,
        "../../test-data/fixes/Fences.java",
        "../../test-data/fixes/Declarations.java");

    try (Stream<Path> written = Files.list(tests.resolve("litmus"))) {
      Path[] sources = written.toArray(Path[]::new);
      compile(sources);
      assertThat(sources)
          .filteredOn(
              source -> source.toString().endsWith("FailedCasWithoutAcquireFixedLitmus.java"))
          .isNotEmpty()
          .allSatisfy(
              fixed -> {
                assertThat(fixed).content().contains("Expect.FORBIDDEN");
                assertThat(Path.of(fixed.toString().replace("FixedLitmus", "Litmus")))
                    .content()
                    .contains("Expect.ACCEPTABLE_INTERESTING");
              });
    }
  }

  private void assertRunsToItsOutcome(String name, LitmusTest test, Captions captions)
      throws Exception {
    String className = JcstressSource.className(name);
    Path source = folder.resolve(className + ".java");
    compile(Files.writeString(source, JcstressSource.write(name, test, captions), US_ASCII));

    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      Class<?> type = loader.loadClass("litmus." + className);
      assertThat(runInTurn(type)).hasToString(type.getAnnotationsByType(Outcome.class)[0].id()[0]);
    }
  }

  private void compile(Path... sources) throws Exception {
    Path jcstress =
        Path.of(Outcome.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    List<String> arguments =
        new ArrayList<>(List.of("-cp", jcstress.toString(), "-d", folder.toString()));
    arguments.addAll(List.of("-processor", JCStressTestProcessor.class.getName()));
    Stream.of(sources).forEach(source -> arguments.add(source.toString()));
    int exitCode =
        ToolProvider.getSystemJavaCompiler()
            .run(null, messages, messages, arguments.toArray(String[]::new));

    assertThat(exitCode).as(messages.toString(US_ASCII)).isZero();
    assertThat(folder.resolve("META-INF/TestList")).isNotEmptyFile();
  }

  private static Object runInTurn(Class<?> type) throws ReflectiveOperationException {
    Object state = type.getConstructor().newInstance();
    Method arbiter =
        Stream.of(type.getDeclaredMethods())
            .filter(method -> method.getName().equals("finalValues"))
            .findFirst()
            .orElseThrow();
    Object result = arbiter.getParameterTypes()[0].getConstructor().newInstance();
    List<Method> actors =
        Stream.of(type.getDeclaredMethods())
            .filter(method -> method.getName().startsWith("thread"))
            .sorted(Comparator.comparing(Method::getName))
            .toList();
    for (Method actor : actors) {
      actor.invoke(state, actor.getParameterCount() == 0 ? new Object[0] : new Object[] {result});
    }
    arbiter.invoke(state, result);
    return result;
  }
}
