package dev.fencelint.maven;

import dev.fencelint.runner.Outcome;
import dev.fencelint.runner.Runner;
import java.io.IOException;
import java.util.Optional;
import org.apache.maven.plugins.annotations.Mojo;

/** Applies the fixes that have a safe edit, and lists the findings that remain. */
@Mojo(name = "fix", threadSafe = true)
public final class FixMojo extends FencelintMojo {
  @Override
  Outcome run(Runner runner, boolean test) throws IOException {
    synchronized (buildLock()) {
      return runner.fix(Optional.ofNullable(since));
    }
  }
}
