package dev.fencelint.gradle;

import dev.fencelint.runner.Outcome;
import dev.fencelint.runner.Runner;
import dev.fencelint.runner.SourceSet;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.FileSystemLocation;
import org.gradle.api.logging.LogLevel;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.IgnoreEmptyDirectories;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.SkipWhenEmpty;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;

/** Runs Fencelint on one source set. */
@DisableCachingByDefault(because = "only a check has outputs")
public abstract class SourceSetTask extends DefaultTask {
  @InputFiles
  @SkipWhenEmpty
  @IgnoreEmptyDirectories
  @PathSensitive(PathSensitivity.RELATIVE)
  public abstract ConfigurableFileCollection getSources();

  /** Source folders that calls are followed into. */
  @InputFiles
  @IgnoreEmptyDirectories
  @PathSensitive(PathSensitivity.RELATIVE)
  public abstract ConfigurableFileCollection getSourcePath();

  /** Not a compile class path, since the bodies of accessors matter. */
  @Classpath
  public abstract ConfigurableFileCollection getClassPath();

  @Input
  @org.gradle.api.tasks.Optional
  public abstract Property<String> getEncoding();

  @Input
  @org.gradle.api.tasks.Optional
  public abstract Property<String> getRelease();

  /** A git revision. Only the findings that the merge base with it lacks are reported or fixed. */
  @Input
  @org.gradle.api.tasks.Optional
  public abstract Property<String> getSince();

  @Input
  public abstract Property<Integer> getJdkVersion();

  /** Absent for the JDK that runs Gradle. */
  @Internal
  public abstract DirectoryProperty getJdk();

  @Internal
  public abstract DirectoryProperty getRoot();

  @Internal
  public abstract DirectoryProperty getBuildFolder();

  abstract Outcome run(Runner runner, Optional<String> since) throws IOException;

  /** Hears that findings remain. */
  void found() {}

  @TaskAction
  public void execute() throws IOException {
    SourceSet sources =
        new SourceSet(
            pathOf(getRoot()),
            pathOf(getBuildFolder()),
            paths(getSources()),
            paths(getSourcePath()),
            paths(getClassPath()),
            Optional.ofNullable(getEncoding().getOrNull()),
            Optional.ofNullable(getRelease().getOrNull()));
    if (sources.isEmpty()) {
      return;
    }
    Optional<Path> jdk = Optional.ofNullable(getJdk().getAsFile().getOrNull()).map(File::toPath);
    Outcome outcome = run(new Runner(jdk, sources), Optional.ofNullable(getSince().getOrNull()));
    String text = String.join(System.lineSeparator(), outcome.lines());
    getLogger()
        .log(outcome.status() == Outcome.Status.CLEAN ? LogLevel.LIFECYCLE : LogLevel.ERROR, text);
    switch (outcome.status()) {
      case CLEAN -> {}
      case FINDINGS -> found();
      case FAILED -> throw new GradleException(Outcome.FAILURE);
    }
  }

  static Path pathOf(Provider<? extends FileSystemLocation> location) {
    return location.get().getAsFile().toPath();
  }

  static List<Path> paths(FileCollection files) {
    return files.getFiles().stream().map(File::toPath).toList();
  }
}
