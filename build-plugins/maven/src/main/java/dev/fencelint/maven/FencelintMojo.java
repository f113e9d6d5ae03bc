package dev.fencelint.maven;

import dev.fencelint.runner.Outcome;
import dev.fencelint.runner.Runner;
import dev.fencelint.runner.SourceSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.jspecify.annotations.Nullable;

/** What the goals share: each runs on a module's main sources, and then on its tests. */
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
abstract class FencelintMojo extends AbstractMojo {
  /** Does nothing. */
  @Parameter(property = "fencelint.skip")
  boolean skip;

  /** A git revision. Only the findings that the merge base with it lacks are reported or fixed. */
  @Parameter(property = "fencelint.since")
  @Nullable String since;

  @Parameter(defaultValue = "${project}", readonly = true)
  MavenProject project;

  @Parameter(defaultValue = "${session}", readonly = true)
  MavenSession session;

  @Inject ProjectDependenciesResolver resolver;

  @Inject ToolchainManager toolchains;

  abstract Outcome run(Runner runner, boolean test) throws IOException;

  void logFinding(String line) {
    getLog().warn(line);
  }

  /** Hears that findings remain, once both source sets have been run. */
  void found(boolean test) throws MojoFailureException {}

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    if (skip || project.getPackaging().equals("pom")) {
      return;
    }
    Outcome.Status main = runOn(false);
    Outcome.Status tests = runOn(true);
    if (main == Outcome.Status.FAILED || tests == Outcome.Status.FAILED) {
      throw new MojoFailureException(Outcome.FAILURE);
    } else if (main == Outcome.Status.FINDINGS || tests == Outcome.Status.FINDINGS) {
      found(main == Outcome.Status.CLEAN);
    }
  }

  /** The same for all modules of a parallel build. */
  Object buildLock() {
    return session.getRequest();
  }

  private Outcome.Status runOn(boolean test) throws MojoExecutionException {
    Compilation compilation = new Compilation(project, session.getUserProperties(), test);
    List<Path> files = compilation.files();
    if (files.isEmpty()) {
      return Outcome.Status.CLEAN;
    }
    try {
      Dependencies dependencies = Dependencies.of(compilation, session, resolver);
      SourceSet sources =
          new SourceSet(
              root(),
              Path.of(project.getBuild().getDirectory()),
              files,
              dependencies.sourcePath(),
              dependencies.classPath(),
              compilation.encoding(),
              compilation.release());
      if (sources.isEmpty()) {
        return Outcome.Status.CLEAN;
      }
      Outcome outcome = run(new Runner(jdkFor(sources), sources), test);
      Consumer<String> log =
          switch (outcome.status()) {
            case CLEAN -> getLog()::info;
            case FINDINGS -> this::logFinding;
            case FAILED -> getLog()::error;
          };
      outcome.lines().forEach(log);
      return outcome.status();
    } catch (DependencyResolutionException | IOException e) {
      throw new MojoExecutionException("Fencelint could not be run: " + e.getMessage(), e);
    }
  }

  /** The folder that holds all modules and their parents, even if Maven was started in one. */
  private Path root() {
    Path root = project.getBasedir().toPath();
    for (MavenProject module : session.getAllProjects()) {
      while (!module.getBasedir().toPath().startsWith(root) && root.getParent() != null) {
        root = root.getParent();
      }
    }
    for (MavenProject above = project; above != null; above = above.getParent()) {
      if (above.getBasedir() != null && root.startsWith(above.getBasedir().toPath())) {
        root = above.getBasedir().toPath();
      }
    }
    return root;
  }

  /** The build's toolchain if it is new enough, or any other that is if Maven's JDK is not. */
  private Optional<Path> jdkFor(SourceSet sources) {
    int needed = Math.max(Runner.OLDEST_JDK, sources.featureRelease().orElse(0));
    List<Toolchain> fitting =
        toolchains.getToolchains(session, "jdk", Map.of("version", "[" + needed + ",)"));
    List<Path> homes = fitting.stream().flatMap(FencelintMojo::homeOf).toList();
    return Stream.ofNullable(toolchains.getToolchainFromBuildContext("jdk", session))
        .flatMap(FencelintMojo::homeOf)
        .filter(homes::contains)
        .findFirst()
        .or(() -> homes.stream().filter(any -> needed > Runtime.version().feature()).findFirst());
  }

  private static Stream<Path> homeOf(Toolchain jdk) {
    return Stream.ofNullable(jdk.findTool("javac"))
        .map(javac -> Path.of(javac, "../..").normalize());
  }
}
