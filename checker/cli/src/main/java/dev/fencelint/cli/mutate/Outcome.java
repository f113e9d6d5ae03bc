package dev.fencelint.cli.mutate;

import dev.fencelint.report.Finding;
import java.util.Optional;

/**
 * What the check made of one weakening.
 *
 * @param caughtBy the first finding that the unchanged sources do not have
 * @param failure why some of the weakened code was not analysed, if so
 */
public record Outcome(Weakening weakening, Optional<Finding> caughtBy, Optional<String> failure) {}
