package dev.fencelint.tests.hosts;

import java.nio.file.Path;
import java.util.List;

/**
 * A finding as a host showed it.
 *
 * @param details the lines on the other accesses, then the fix
 */
public record Reported(
    Path file, int line, String severity, String rule, String message, List<String> details) {}
