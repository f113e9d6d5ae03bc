package dev.fencelint.corpus;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Real code whose every finding is listed. */
record Project(String source, boolean small) {
  static List<Project> in(Path data) throws IOException {
    return new Table(data.resolve("projects.tsv"), List.of("source", "code_lines", "size"))
        .read(row -> new Project(row.get(0), row.get(2).equals("small")));
  }
}
