package dev.fencelint.gradle;

import dev.fencelint.runner.Outcome;
import dev.fencelint.runner.Runner;
import java.io.IOException;
import java.util.Optional;
import org.gradle.work.DisableCachingByDefault;

/** Accepts the present findings of a source set, in the baseline that all share. */
@DisableCachingByDefault(because = "it changes a file that other tasks change too")
public abstract class BaselineTask extends SourceSetTask {
  @Override
  Outcome run(Runner runner, Optional<String> since) throws IOException {
    return runner.baseline();
  }
}
