package dev.fencelint.tests.hosts;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.fencelint.cli.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One run of the command line inside the tests' JVM. */
public record Cli(int exitCode, String out, String err) {
  /** Each argument is passed as its {@code toString}. */
  public static Cli run(Object... arguments) throws InterruptedException {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
    int exitCode = Main.run(new PrintWriter(out), new PrintWriter(err), words);
    return new Cli(exitCode, out.toString(), err.toString());
  }

  /** The command line in a JVM of its own, for what depends on the process. */
  public static ProcessBuilder process(Object... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")));
    command.add(Main.class.getName());
    Stream.of(arguments).forEach(argument -> command.add(argument.toString()));
    return new ProcessBuilder(command);
  }

  /** Runs {@code check}. The job's files may be folders and archives too. */
  public static Outcome check(Job job) throws InterruptedException {
    List<Object> arguments = new ArrayList<>(List.of("check", "--format", "sarif"));
    arguments.addAll(List.of("--classpath", job.joinedClassPath()));
    arguments.addAll(job.options("--"));
    arguments.addAll(job.files());
    return run(arguments.toArray()).outcome();
  }

  /** The one run in the SARIF output. */
  public JsonObject sarifRun() {
    return Sarif.first(JsonParser.parseString(out).getAsJsonObject(), "runs");
  }

  private Outcome outcome() {
    if (out.isEmpty()) {
      return new Outcome(List.of(), err.lines().toList(), List.of(), exitCode == 0);
    }
    List<Reported> findings = Sarif.all(sarifRun(), "results").stream().map(Cli::finding).toList();
    List<String> notes =
        Sarif.all(sarifRun(), "invocations").stream()
            .flatMap(invocation -> Sarif.all(invocation, "toolExecutionNotifications").stream())
            .filter(notification -> notification.get("level").getAsString().equals("error"))
            .map(Cli::message)
            .toList();
    List<String> skipped = notes.stream().filter(n -> n.startsWith("Fencelint skipped")).toList();
    List<String> errors = notes.stream().filter(note -> !skipped.contains(note)).toList();
    return new Outcome(findings, errors, skipped, exitCode == 0);
  }

  private static Reported finding(JsonObject result) {
    List<String> messageAndFix = message(result).lines().toList();
    Stream<String> related =
        Sarif.all(result, "relatedLocations").stream()
            .map(at -> fileName(at) + ":" + line(at) + ": " + message(at));
    JsonObject at = Sarif.first(result, "locations");
    return new Reported(
        Path.of(Path.of("").toAbsolutePath().toUri().resolve(uri(at))),
        line(at),
        result.get("level").getAsString(),
        result.get("ruleId").getAsString(),
        messageAndFix.get(0),
        Stream.concat(
                related,
                messageAndFix.stream().skip(1 + Sarif.all(result, "relatedLocations").size()))
            .toList());
  }

  private static String message(JsonObject owner) {
    return Sarif.text(owner, "message");
  }

  private static String uri(JsonObject location) {
    JsonObject place = location.getAsJsonObject("physicalLocation");
    return place.getAsJsonObject("artifactLocation").get("uri").getAsString();
  }

  private static String fileName(JsonObject location) {
    return uri(location).substring(uri(location).lastIndexOf('/') + 1);
  }

  private static int line(JsonObject location) {
    JsonObject place = location.getAsJsonObject("physicalLocation");
    return place.getAsJsonObject("region").get("startLine").getAsInt();
  }
}
