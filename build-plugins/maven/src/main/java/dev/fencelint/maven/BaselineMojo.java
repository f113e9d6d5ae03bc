package dev.fencelint.maven;

import dev.fencelint.runner.Outcome;
import dev.fencelint.runner.Runner;
import java.io.IOException;
import org.apache.maven.plugins.annotations.Mojo;

/** Accepts the present findings, in a baseline at the root of the build. */
@Mojo(name = "baseline", threadSafe = true)
public final class BaselineMojo extends FencelintMojo {
  @Override
  Outcome run(Runner runner, boolean test) throws IOException {
    synchronized (buildLock()) {
      return runner.baseline();
    }
  }
}
