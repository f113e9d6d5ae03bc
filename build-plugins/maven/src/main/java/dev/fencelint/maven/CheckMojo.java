package dev.fencelint.maven;

import dev.fencelint.runner.Outcome;
import dev.fencelint.runner.Runner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Fails on any finding that the baseline does not list, and writes SARIF and HTML reports. */
@Mojo(name = "check", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
public final class CheckMojo extends FencelintMojo {
  @Override
  Outcome run(Runner runner, boolean test) throws IOException {
    String category =
        project.getGroupId() + ":" + project.getArtifactId() + (test ? "/test" : "/main");
    return runner.check(
        report(test, "sarif"), report(test, "html"), category, Optional.ofNullable(since));
  }

  /** A quiet build shows only errors. */
  @Override
  void logFinding(String line) {
    getLog().error(line);
  }

  @Override
  void found(boolean test) throws MojoFailureException {
    PluginDescriptor plugin = (PluginDescriptor) getPluginContext().get("pluginDescriptor");
    String name =
        plugin == null || project.getPlugin(plugin.getPluginLookupKey()) != null
            ? "fencelint"
            : plugin.getId();
    throw new MojoFailureException(
        Outcome.advice(report(test, "html"), "mvn " + name + ":fix", "mvn " + name + ":baseline"));
  }

  private Path report(boolean test, String extension) {
    String name = (test ? "fencelint-test." : "fencelint.") + extension;
    return Path.of(project.getBuild().getDirectory(), "reports", name);
  }
}
