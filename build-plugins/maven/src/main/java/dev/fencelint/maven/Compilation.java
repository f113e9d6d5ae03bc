package dev.fencelint.maven;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.DirectoryScanner;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** What a module's POM says of its main or its test sources. No earlier phase need have run. */
record Compilation(MavenProject project, Properties commandLine, boolean test) {
  private static final String COMPILER = "org.apache.maven.plugins:maven-compiler-plugin";
  private static final String BUILD_HELPER = "org.codehaus.mojo:build-helper-maven-plugin";

  List<Path> roots() {
    Stream<String> declared =
        (test ? project.getTestCompileSourceRoots() : project.getCompileSourceRoots()).stream();
    Stream<String> added =
        executions(BUILD_HELPER)
            .filter(each -> each.getGoals().contains(test ? "add-test-source" : "add-source"))
            .flatMap(each -> values(child(each.getConfiguration(), "sources")));
    return Stream.concat(declared, added)
        .map(root -> project.getBasedir().toPath().resolve(root).normalize())
        .distinct()
        .toList();
  }

  List<Path> files() {
    return roots().stream().filter(Files::isDirectory).flatMap(this::filesIn).sorted().toList();
  }

  Optional<String> encoding() {
    return setting("encoding", "encoding").or(() -> property("project.build.sourceEncoding"));
  }

  Optional<String> release() {
    return (test
            ? Stream.of("testRelease", "release", "testSource", "source")
            : Stream.of("release", "source"))
        .flatMap(name -> setting(name, "maven.compiler." + name).stream())
        .findFirst();
  }

  private Stream<Path> filesIn(Path root) {
    String[] includes = values(option(test ? "testIncludes" : "includes")).toArray(String[]::new);
    DirectoryScanner scanner = new DirectoryScanner();
    scanner.setBasedir(root.toFile());
    scanner.setIncludes(includes.length == 0 ? new String[] {"**"} : includes);
    scanner.setExcludes(values(option(test ? "testExcludes" : "excludes")).toArray(String[]::new));
    scanner.scan();
    return Stream.of(scanner.getIncludedFiles())
        .filter(name -> name.endsWith(".java"))
        .map(root::resolve);
  }

  private Optional<String> setting(String name, String property) {
    Optional<Xpp3Dom> option = option(name);
    return option.isPresent()
        ? option.map(Xpp3Dom::getValue).filter(value -> !value.isBlank() && !value.contains("${"))
        : property(property);
  }

  private Optional<String> property(String name) {
    return Optional.ofNullable(
            commandLine.getProperty(name, project.getProperties().getProperty(name)))
        .filter(value -> !value.isBlank());
  }

  /** Of the compiler plugin. Maven has merged the plugin's own into those of its executions. */
  private Optional<Xpp3Dom> option(String name) {
    return executions(COMPILER)
        .filter(each -> each.getId().equals(test ? "default-testCompile" : "default-compile"))
        .flatMap(each -> child(each.getConfiguration(), name).stream())
        .findFirst();
  }

  private Stream<PluginExecution> executions(String key) {
    return Stream.ofNullable(project.getPlugin(key))
        .map(Plugin::getExecutions)
        .flatMap(List::stream);
  }

  private static Optional<Xpp3Dom> child(@Nullable Object configuration, String name) {
    return Optional.ofNullable(configuration instanceof Xpp3Dom all ? all.getChild(name) : null);
  }

  private static Stream<String> values(Optional<Xpp3Dom> list) {
    return list.stream()
        .flatMap(parent -> Stream.of(parent.getChildren()))
        .flatMap(item -> Stream.ofNullable(item.getValue()));
  }
}
