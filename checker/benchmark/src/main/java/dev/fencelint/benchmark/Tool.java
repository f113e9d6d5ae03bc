package dev.fencelint.benchmark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The programs that are compared, and how each is run. */
enum Tool {
  JAVAC("bare javac"),
  PLUGIN("javac with the plugin"),
  CHECK("`fencelint check`"),
  PMD("PMD", "net.sourceforge.pmd:pmd-cli:7.17.0", "net.sourceforge.pmd:pmd-java:7.17.0"),
  ERROR_PRONE_OFF("Error Prone, all checks off", "com.google.errorprone:error_prone_core:2.42.0"),
  ERROR_PRONE("Error Prone's defaults", "com.google.errorprone:error_prone_core:2.42.0"),
  SPOTBUGS("SpotBugs", "com.github.spotbugs:spotbugs:4.9.8"),
  LOCK_CHECKER("the Lock Checker", "org.checkerframework:checker:4.4.0");

  /**
   * One library, ready to be compiled.
   *
   * @param fileList a javac argument file that names the sources
   * @param output holds a folder of class files for each compiler
   */
  record Input(Path sources, Path fileList, String classPath, Path output) {}

  final String title;
  private final String artifacts;

  Tool(String title, String... artifacts) {
    this.title = title;
    this.artifacts = String.join(" ", artifacts);
  }

  /** Findings give {@code fencelint check} an exit code of 1. */
  int worstExit() {
    return this == CHECK ? 1 : 0;
  }

  /** SpotBugs reads the class files of {@link #JAVAC}, which must run before it. */
  List<String> command(Input input, Bench bench) throws IOException, InterruptedException {
    String jars = bench.classPath(artifacts.isEmpty() ? List.of() : List.of(artifacts.split(" ")));
    String sources = input.sources().toString();
    String classPath = input.classPath();
    return switch (this) {
      case JAVAC -> javac(input, classPath, List.of("-proc:none"));
      case PLUGIN ->
          javac(
              input,
              classPath,
              List.of("-proc:none", "-processorpath", Bench.pluginJar(), "-Xplugin:Fencelint"));
      case CHECK ->
          List.of(Bench.LAUNCHER, "check", "--config=", "--classpath", classPath, sources);
      case PMD ->
          java(
              jars,
              "net.sourceforge.pmd.cli.PmdCli check --rulesets=rulesets/java/quickstart.xml"
                  + " --no-cache --no-progress --no-fail-on-violation --no-fail-on-error --encoding=UTF-8",
              "--aux-classpath=" + classPath,
              "--dir=" + sources);
      case ERROR_PRONE_OFF -> errorProne(input, jars, "-XepDisableAllChecks");
      case ERROR_PRONE -> errorProne(input, jars, "-XepAllErrorsAsWarnings");
      case SPOTBUGS ->
          java(
              jars,
              "edu.umd.cs.findbugs.FindBugs2 -auxclasspath",
              classPath,
              JAVAC.classes(input).toString());
      case LOCK_CHECKER ->
          javac(
              input,
              classPath + File.pathSeparator + jars,
              insideJavac(
                  jars, "-processor", "org.checkerframework.checker.lock.LockChecker", "-Awarns"));
    };
  }

  private List<String> errorProne(Input input, String jars, String flag) throws IOException {
    return javac(
        input,
        input.classPath(),
        insideJavac(
            jars,
            "-proc:none",
            "-XDcompilePolicy=simple",
            "--should-stop=ifError=FLOW",
            "-XDaddTypeAnnotationsToSymbol=true",
            "-Xplugin:ErrorProne " + flag));
  }

  private static List<String> insideJavac(String jars, String... options) throws IOException {
    Stream<String> exports =
        Files.readAllLines(Path.of(".mvn/jvm.config")).stream()
            .filter(flag -> flag.startsWith("--add-"))
            .map(flag -> "-J" + flag);
    return Stream.of(exports, Stream.of("-processorpath", jars), Stream.of(options))
        .flatMap(words -> words)
        .toList();
  }

  private List<String> javac(Input input, String classPath, List<String> options) {
    List<String> command = new ArrayList<>(List.of(Bench.jdk("javac"), "-encoding", "UTF-8"));
    command.addAll(List.of("-cp", classPath, "-d", classes(input).toString()));
    command.addAll(options);
    command.add("@" + input.fileList());
    return command;
  }

  private static List<String> java(String jars, String fixedWords, String... arguments) {
    List<String> command = new ArrayList<>(List.of(Bench.jdk("java"), "-cp", jars));
    command.addAll(List.of(fixedWords.split(" ")));
    command.addAll(List.of(arguments));
    return command;
  }

  private Path classes(Input input) {
    return input.output().resolve(name());
  }
}
