package dev.fencelint.gradle;

import dev.fencelint.runner.Outcome;
import dev.fencelint.runner.Runner;
import java.io.IOException;
import java.util.Optional;
import org.gradle.work.DisableCachingByDefault;

/** Applies the fixes that have a safe edit, and lists the findings that remain. */
@DisableCachingByDefault(because = "it changes its own inputs")
public abstract class FixTask extends SourceSetTask {
  @Override
  Outcome run(Runner runner, Optional<String> since) throws IOException {
    return runner.fix(since);
  }
}
