package dev.fencelint.gradle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.fencelint.report.ConfigFile;
import dev.fencelint.report.InvalidOptionException;
import dev.fencelint.runner.Outcome;
import dev.fencelint.runner.Runner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.gradle.api.GradleException;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.OutputFile;

/** Fails on any finding that the baseline does not list, and writes SARIF and HTML reports. */
@CacheableTask
public abstract class CheckTask extends SourceSetTask {
  /** Gradle does not know the history of the repository. */
  public CheckTask() {
    getOutputs().upToDateWhen(task -> !((CheckTask) task).getSince().isPresent());
    getOutputs()
        .cacheIf("no git revision counts", task -> !((CheckTask) task).getSince().isPresent());
  }

  @OutputFile
  public abstract RegularFileProperty getSarifReport();

  @OutputFile
  public abstract RegularFileProperty getHtmlReport();

  /** Tells the SARIF report from those of other source sets. */
  @Input
  public abstract Property<String> getCategory();

  /**
   * The config files and baselines that apply, and where they and the sources lie in the build,
   * which their globs and entries go by.
   */
  @Input
  public List<String> getSettings() throws IOException {
    Set<Path> folders = new TreeSet<>();
    paths(getSources()).forEach(file -> folders.add(file.resolveSibling("")));
    Set<Path> files = new TreeSet<>();
    folders.forEach(folder -> ConfigFile.find(folder).ifPresent(files::add));
    for (Path config : List.copyOf(files)) {
      try {
        ConfigFile.baselineOf(config).filter(Files::isRegularFile).ifPresent(files::add);
      } catch (InvalidOptionException e) {
        throw new GradleException(e.getMessage(), e);
      }
    }
    List<String> settings = new ArrayList<>();
    for (Path folder : folders) {
      settings.add(nameOf(folder));
    }
    for (Path file : files) {
      settings.add(nameOf(file) + "=" + Files.readString(file, ISO_8859_1));
    }
    return settings;
  }

  @Override
  Outcome run(Runner runner, Optional<String> since) throws IOException {
    return runner.check(
        pathOf(getSarifReport()), pathOf(getHtmlReport()), getCategory().get(), since);
  }

  @Override
  void found() {
    throw new GradleException(
        Outcome.advice(pathOf(getHtmlReport()), "gradle fencelintFix", "gradle fencelintBaseline"));
  }

  private String nameOf(Path path) {
    Path root = pathOf(getRoot());
    return (path.startsWith(root) ? root.relativize(path) : path).toString();
  }
}
