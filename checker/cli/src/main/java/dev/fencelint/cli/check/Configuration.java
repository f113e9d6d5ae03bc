package dev.fencelint.cli.check;

import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.report.Options;

/** Says which options apply to each file of a run. */
@FunctionalInterface
public interface Configuration {
  Options of(SourceFile file);
}
