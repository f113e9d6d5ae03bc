package dev.fencelint.maven;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.DependencyNode;

/**
 * What a compilation depends on: other modules of the build as sources, so that none has to be
 * compiled first, and the rest as jars.
 */
record Dependencies(List<Path> sourcePath, List<Path> classPath) {
  private static final Set<String> MAIN_SCOPES = Set.of("compile", "provided", "system");

  static Dependencies of(
      Compilation compilation, MavenSession session, ProjectDependenciesResolver resolver)
      throws DependencyResolutionException {
    var request =
        new DefaultDependencyResolutionRequest(
            compilation.project(), session.getRepositorySession());
    request.setResolutionFilter(
        (node, parents) ->
            node.getDependency() != null
                && isSeen(node.getDependency(), compilation)
                && moduleOf(node.getArtifact(), session).isEmpty());
    List<Dependency> all = new ArrayList<>();
    addBelow(resolver.resolve(request).getDependencyGraph(), all);

    List<Path> sources = new ArrayList<>(compilation.roots());
    sources.addAll(
        new Compilation(compilation.project(), compilation.commandLine(), false).roots());
    List<Path> classes = new ArrayList<>();
    for (Dependency dependency : all) {
      if (!isSeen(dependency, compilation)) {
        continue;
      }
      Artifact artifact = dependency.getArtifact();
      Optional<MavenProject> module = moduleOf(artifact, session);
      if (module.isPresent()) {
        boolean tests = artifact.getClassifier().equals("tests");
        sources.addAll(new Compilation(module.get(), compilation.commandLine(), tests).roots());
      } else if (artifact.getFile() != null) {
        classes.add(artifact.getFile().toPath());
      }
    }
    return new Dependencies(sources, classes);
  }

  private static void addBelow(DependencyNode parent, List<Dependency> all) {
    for (DependencyNode node : parent.getChildren()) {
      all.add(node.getDependency());
      addBelow(node, all);
    }
  }

  private static boolean isSeen(Dependency dependency, Compilation compilation) {
    return compilation.test() || MAIN_SCOPES.contains(dependency.getScope());
  }

  /** Those that {@code -pl} leaves out count too. */
  private static Optional<MavenProject> moduleOf(Artifact artifact, MavenSession session) {
    return session.getAllProjects().stream()
        .filter(
            module ->
                module.getGroupId().equals(artifact.getGroupId())
                    && module.getArtifactId().equals(artifact.getArtifactId())
                    && module.getVersion().equals(artifact.getBaseVersion()))
        .findFirst();
  }
}
