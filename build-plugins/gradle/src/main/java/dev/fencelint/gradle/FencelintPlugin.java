package dev.fencelint.gradle;

import dev.fencelint.runner.Runner;
import java.util.List;
import org.gradle.api.Action;
import org.gradle.api.GradleException;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.artifacts.ArtifactView;
import org.gradle.api.artifacts.ResolvableDependencies;
import org.gradle.api.artifacts.component.ProjectComponentIdentifier;
import org.gradle.api.attributes.Category;
import org.gradle.api.attributes.VerificationType;
import org.gradle.api.file.Directory;
import org.gradle.api.file.FileCollection;
import org.gradle.api.provider.Provider;
import org.gradle.api.reporting.ReportingExtension;
import org.gradle.api.services.BuildService;
import org.gradle.api.services.BuildServiceParameters;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.compile.JavaCompile;
import org.gradle.jvm.toolchain.JavaInstallationMetadata;
import org.gradle.util.GradleVersion;

/** The plugin {@code dev.fencelint}. It applies itself to the subprojects too. */
public final class FencelintPlugin implements Plugin<Project> {
  private static final GradleVersion OLDEST_GRADLE = GradleVersion.version("7.6");

  /** Lets only one task at a time write a baseline or a source file. */
  public abstract static class WriteLock implements BuildService<BuildServiceParameters.None> {}

  @Override
  public void apply(Project project) {
    if (GradleVersion.current().getBaseVersion().compareTo(OLDEST_GRADLE) < 0) {
      throw new GradleException("Fencelint needs " + OLDEST_GRADLE + " or later.");
    }
    project
        .getChildProjects()
        .values()
        .forEach(child -> child.getPluginManager().apply(getClass()));
    TaskProvider<Task> check =
        lifecycle(project, "fencelintCheck", "Fails on new memory-ordering bugs.");
    lifecycle(project, "fencelintBaseline", "Accepts the present findings in a baseline.");
    lifecycle(project, "fencelintFix", "Applies the fixes that have a safe edit.");
    project
        .getPluginManager()
        .withPlugin(
            "java-base",
            java -> {
              project.getTasks().named("check", task -> task.dependsOn(check));
              sourceSets(project).all(set -> addTasks(project, set));
            });
  }

  private static TaskProvider<Task> lifecycle(Project project, String name, String description) {
    return project
        .getTasks()
        .register(
            name,
            task -> {
              task.setGroup("verification");
              task.setDescription(description);
            });
  }

  private static void addTasks(Project project, SourceSet set) {
    Provider<WriteLock> lock =
        project
            .getGradle()
            .getSharedServices()
            .registerIfAbsent(
                "fencelintWriteLock", WriteLock.class, it -> it.getMaxParallelUsages().set(1));
    List<TaskProvider<?>> writers =
        List.of(
            add(project, set, "fencelintBaseline", BaselineTask.class, it -> it.usesService(lock)),
            add(project, set, "fencelintFix", FixTask.class, it -> it.usesService(lock)));
    Provider<Directory> reports =
        project
            .getExtensions()
            .getByType(ReportingExtension.class)
            .getBaseDirectory()
            .dir("fencelint");
    add(
        project,
        set,
        "fencelintCheck",
        CheckTask.class,
        task -> {
          task.mustRunAfter(writers);
          task.getCategory().convention(project.getPath() + "/" + set.getName());
          task.getSarifReport().convention(reports.map(it -> it.file(set.getName() + ".sarif")));
          task.getHtmlReport().convention(reports.map(it -> it.file(set.getName() + ".html")));
        });
  }

  private static <T extends SourceSetTask> TaskProvider<T> add(
      Project project, SourceSet set, String goal, Class<T> type, Action<T> rest) {
    String name =
        goal + Character.toUpperCase(set.getName().charAt(0)) + set.getName().substring(1);
    TaskProvider<T> task = project.getTasks().register(name, type, rest);
    task.configure(it -> describe(project, set, it));
    project.getTasks().named(goal, all -> all.dependsOn(task));
    return task;
  }

  private static void describe(Project project, SourceSet set, SourceSetTask task) {
    task.getRoot().set(project.getRootDir());
    task.getBuildFolder().set(project.getLayout().getBuildDirectory());
    task.getSince().convention(project.getProviders().gradleProperty("fencelint.since"));
    task.getSources().from(set.getJava());
    task.getSourcePath().from(set.getJava().getSourceDirectories());
    sourceSets(project)
        .matching(SourceSet::isMain)
        .all(main -> task.getSourcePath().from(main.getJava().getSourceDirectories()));
    ResolvableDependencies dependencies =
        project
            .getConfigurations()
            .getByName(set.getCompileClasspathConfigurationName())
            .getIncoming();
    task.getSourcePath().from(sourcesOfProjects(project, dependencies));
    task.getClassPath()
        .from(
            dependencies
                .artifactView(
                    it -> it.componentFilter(id -> !(id instanceof ProjectComponentIdentifier)))
                .getFiles());

    // Builds often tell only the compiler of the tasks that generate their sources.
    TaskProvider<JavaCompile> compile =
        project.getTasks().named(set.getCompileJavaTaskName(), JavaCompile.class);
    task.mustRunAfter(compile);
    // A provider mapped from the task's would make this one depend on it.
    Provider<JavaCompile> settings = project.provider(compile::get);
    task.getEncoding().set(project.provider(() -> compile.get().getOptions().getEncoding()));
    task.getRelease()
        .set(
            settings
                .flatMap(it -> it.getOptions().getRelease().map(String::valueOf))
                .orElse(settings.map(JavaCompile::getSourceCompatibility)));
    Provider<JavaInstallationMetadata> toolchain =
        settings.flatMap(JavaCompile::getJavaCompiler).map(it -> it.getMetadata());
    task.getJdk()
        .set(
            project.provider(
                () -> isRecent(toolchain) ? toolchain.get().getInstallationPath() : null));
    task.getJdkVersion()
        .set(
            project.provider(
                () ->
                    isRecent(toolchain)
                        ? toolchain.get().getLanguageVersion().asInt()
                        : Runtime.version().feature()));
  }

  private static boolean isRecent(Provider<JavaInstallationMetadata> toolchain) {
    return toolchain.isPresent()
        && toolchain.get().getLanguageVersion().canCompileOrRun(Runner.OLDEST_JDK);
  }

  /**
   * Other projects count as sources, so that none has to be compiled, and calls are followed in.
   */
  private static FileCollection sourcesOfProjects(
      Project project, ResolvableDependencies dependencies) {
    Category category = project.getObjects().named(Category.class, Category.VERIFICATION);
    VerificationType type =
        project.getObjects().named(VerificationType.class, VerificationType.MAIN_SOURCES);
    ArtifactView view =
        dependencies.artifactView(
            it -> {
              it.withVariantReselection();
              it.lenient(true);
              it.componentFilter(id -> id instanceof ProjectComponentIdentifier);
              it.getAttributes()
                  .attribute(Category.CATEGORY_ATTRIBUTE, category)
                  .attribute(VerificationType.VERIFICATION_TYPE_ATTRIBUTE, type);
            });
    return view.getFiles();
  }

  private static SourceSetContainer sourceSets(Project project) {
    return project.getExtensions().getByType(SourceSetContainer.class);
  }
}
