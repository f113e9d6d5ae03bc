package dev.fencelint.tests.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** A real compilation inside the tests' JVM. */
public final class Javac {
  private static final Pattern HEADLINE = Pattern.compile("\\[([A-Z]\\w+)] (.*)");

  private Javac() {}

  /** Compiles the job's files into a folder, with the arguments that turn a host on, if any. */
  public static Outcome compile(Job job, List<String> hostArguments, Path classes)
      throws IOException {
    List<String> arguments = new ArrayList<>(hostArguments);
    arguments.addAll(List.of("-d", classes.toString(), "-classpath", job.joinedClassPath()));
    // The hosts are found by the parent loader. Error Prone looks only if there is such a path.
    arguments.addAll(List.of("-processorpath", classes.toString()));
    arguments.addAll(List.of("-Xmaxwarns", "100000", "-Xmaxerrs", "100000"));
    arguments.addAll(job.compilerOptions());

    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    StringWriter crash = new StringWriter();
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
      Iterable<? extends JavaFileObject> sources = files.getJavaFileObjectsFromPaths(job.files());
      boolean succeeded = javac.getTask(crash, files, diagnostics, arguments, null, sources).call();
      return outcome(diagnostics, crash.toString(), succeeded);
    }
  }

  /** Compiles the job's files into a folder with javac alone. */
  public static void assertCompiles(Job job, Path classes) throws IOException {
    assertThat(compile(job, List.of("-proc:none"), classes).errors()).isEmpty();
  }

  private static Outcome outcome(
      DiagnosticCollector<JavaFileObject> diagnostics, String crash, boolean succeeded) {
    List<Reported> findings = new ArrayList<>();
    List<String> errors = new ArrayList<>(crash.lines().toList());
    List<String> skipped = new ArrayList<>();
    for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics.getDiagnostics()) {
      List<String> lines = diagnostic.getMessage(Locale.ROOT).lines().map(String::strip).toList();
      Matcher headline = HEADLINE.matcher(lines.get(0));
      if (headline.matches()) {
        findings.add(
            new Reported(
                Path.of(diagnostic.getSource().toUri()),
                (int) diagnostic.getLineNumber(),
                diagnostic.getKind().name().toLowerCase(Locale.ROOT),
                headline.group(1),
                headline.group(2),
                // Error Prone alone adds a line with the fixed source.
                lines.stream().skip(1).filter(line -> !line.startsWith("Did you mean")).toList()));
      } else if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
        errors.add(diagnostic.toString());
      } else if (lines.get(0).startsWith("Fencelint skipped")) {
        skipped.add(lines.get(0));
      }
    }
    return new Outcome(findings, errors, skipped, succeeded);
  }
}
