package dev.fencelint.benchmark;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Gives the algorithms and their weakenings, with the same clients, to Lincheck and jcstress. */
final class ExplorerPeers {
  private static final String LINCHECK_MAIN =
      """
      public class Main {
        public static void main(String[] unused) {
      %s    System.exit(0);
        }
        interface Client { void run() throws Exception; }
        static void run(String name, Client client) {
          try {
            org.jetbrains.lincheck.Lincheck.runConcurrentTest(%d, () -> {
              try { client.run(); } catch (Exception e) { throw new IllegalStateException(e); }
            });
          } catch (AssertionError e) {
            System.out.println("[FAILED] " + name + " " + e.getMessage().lines().limit(3).toList());
          }
        }
      }
      """;

  /** jcstress can wait for ever for actors that hang, so a fork that lasts 20 seconds fails. */
  private static final String JCSTRESS_HEAD =
      """
      @JCStressTest @State @Outcome(id = "true", expect = Expect.ACCEPTABLE)
      public class Client {
        static {
          new java.util.Timer(true).schedule(new java.util.TimerTask() {
            public void run() { Runtime.getRuntime().halt(3); }
          }, 20_000);
        }
        Runnable check;
        @Arbiter public void check(Z_Result r) {
          try { check.run(); r.r1 = true; } catch (AssertionError e) { r.r1 = false; }
        }
      """;

  /** One short fork for each test, with the compiler that reorders most. */
  private static final String JCSTRESS_OPTIONS =
      "-f 1 -fsm 1 -iters 1 -time 250 -sc false -af NONE -jvmArgs -XX:-TieredCompilation";

  private static final Pattern THREAD = Pattern.compile("Thread (\\w+) = new Thread\\(");
  private static final Pattern FAILED =
      Pattern.compile("\\[(?:FAILED|TIMEOUT|ERROR|VM ERROR)] (\\w+)");

  private ExplorerPeers() {}

  static List<Figure> lincheck(Bench bench) throws IOException, InterruptedException {
    String jars = bench.classPath(List.of("org.jetbrains.lincheck:lincheck:3.7"));
    List<Algorithm> all = Algorithm.all(ExplorerRow.ALGORITHMS);
    Path folder = write(bench, all, ExplorerPeers::withoutStatics);
    String calls =
        all.stream()
            .map(
                each ->
                    "    run(\"%s\", () -> new %s().main(null));\n"
                        .formatted(each.name(), each.client()))
            .collect(joining());
    Files.writeString(
        folder.resolve("Main.java"), LINCHECK_MAIN.formatted(calls, ExplorerRow.RUNS_TO_FIND));
    Algorithm.compile(folder, "-proc:none", "-cp", jars);
    List<String> command =
        List.of(Bench.jdk("java"), "-Xmx1g", "-cp", folder + File.pathSeparator + jars, "Main");
    return run(bench, "lincheck", command, 0, all);
  }

  /** It needs a processor for each thread, so it leaves out the clients that have more. */
  static List<Figure> jcstress(Bench bench) throws IOException, InterruptedException {
    String jars = bench.classPath(List.of("org.openjdk.jcstress:jcstress-core:0.16"));
    List<Algorithm> runnable = new ArrayList<>();
    for (Algorithm algorithm : Algorithm.all(ExplorerRow.ALGORITHMS)) {
      String client = Files.readString(algorithm.folder().resolve("Client.java"));
      if (THREAD.matcher(client).results().count() <= Runtime.getRuntime().availableProcessors()) {
        runnable.add(algorithm);
      }
    }
    Path folder = write(bench, runnable, ExplorerPeers::withActors);
    Algorithm.compile(folder, "-cp", jars, "-processorpath", jars);
    // It writes its results into the current folder.
    List<String> command =
        new ArrayList<>(List.of("sh", "-c", "cd \"$0\" && exec \"$@\"", folder.toString()));
    command.addAll(List.of(Bench.jdk("java"), "-Xmx512m", "-cp", "." + File.pathSeparator + jars));
    command.add("org.openjdk.jcstress.Main");
    command.addAll(List.of(JCSTRESS_OPTIONS.split(" ", -1)));
    return run(bench, "jcstress", command, 1, runnable);
  }

  private static Path write(Bench bench, List<Algorithm> algorithms, UnaryOperator<String> adapt)
      throws IOException {
    Path folder = ExplorerRow.write(bench, algorithms);
    for (Algorithm algorithm : algorithms) {
      Path client = folder.resolve(algorithm.name()).resolve("Client.java");
      Files.writeString(client, adapt.apply(Files.readString(client)));
    }
    return folder;
  }

  private static List<Figure> run(
      Bench bench, String tool, List<String> command, int worstExit, List<Algorithm> algorithms)
      throws IOException, InterruptedException {
    Stopwatch.Cost cost = bench.time(tool, command, worstExit);
    String log = Files.readString(bench.work().resolve(tool + ".log"));
    Set<String> failed =
        FAILED.matcher(log).results().map(match -> match.group(1)).collect(toSet());
    if (worstExit > 0 && !log.contains("RUN RESULTS")) {
      throw new IOException(tool + " did not finish; see its log in " + bench.work());
    }
    return ExplorerRow.score(tool, algorithms, failed, cost);
  }

  /** Neither peer starts a class afresh for each run, so the client's state must be an object's. */
  private static String withoutStatics(String client) {
    return client.replaceAll("static (?!final class)", "");
  }

  /** Turns main into a constructor, its threads into actors, and the rest into an arbiter. */
  private static String withActors(String client) {
    String actors =
        THREAD
            .matcher(client)
            .results()
            .map(
                thread ->
                    "Runnable #; @Actor public void #() { #.run(); }\n"
                        .replace("#", thread.group(1)))
            .collect(joining());
    return withoutStatics(client)
        .replaceFirst(
            ";",
            "; import org.openjdk.jcstress.annotations.*; import org.openjdk.jcstress.infra.results.*;")
        .replace("public final class Client {", JCSTRESS_HEAD + actors)
        .replaceFirst("public void main\\(.*", "public Client() {")
        .replaceAll(THREAD.pattern(), "$1 = (")
        .replaceFirst(
            "(?s)\\w+\\.start\\(\\);.*\\.join\\(\\);(.*)}\\s*}\\s*$",
            "check = () -> {$1};\n}\n}\n");
  }
}
