package dev.fencelint.corpus;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A bug in a public release, which must stay found.
 *
 * @param from text on the first of the lines that hold the bug
 */
record KnownBug(String source, String file, String from, int lines, String rule, boolean small) {
  static List<KnownBug> in(Path data) throws IOException {
    List<String> columns = List.of("source", "file", "from", "lines", "rule", "size", "status");
    return new Table(data.resolve("releases.tsv"), columns)
        .read(
            row ->
                new KnownBug(
                    row.get(0),
                    row.get(1),
                    row.get(2),
                    Integer.parseInt(row.get(3)),
                    row.get(4),
                    row.get(5).equals("small")));
  }

  /** Whether a finding of the bug's rule has any of its places in the bug's lines. */
  boolean isFound(Path root, Run run) throws IOException {
    long before =
        Files.readString(root.resolve(file)).lines().takeWhile(l -> !l.contains(from)).count();
    return run.findings().stream()
        .filter(finding -> finding.rule().equals(rule))
        .flatMap(finding -> finding.places().stream())
        .anyMatch(
            at -> at.file().equals(file) && at.line() > before && at.line() <= before + lines);
  }
}
