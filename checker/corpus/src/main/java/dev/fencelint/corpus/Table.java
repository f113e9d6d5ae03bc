package dev.fencelint.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fencelint.cli.source.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** A tab-separated file whose first line names its columns. */
record Table(Path file, List<String> columns) {
  /** Empty cells may be left off the end of a row, since editors trim trailing tabs. */
  <T> List<T> read(Function<List<String>, T> parser) throws IOException {
    List<String> lines = Files.readString(file).replaceFirst("^\uFEFF", "").lines().toList();
    if (lines.isEmpty() || !lines.get(0).equals(String.join("\t", columns))) {
      throw new IOException(file + ":1: expected the columns " + String.join(", ", columns));
    }
    List<T> rows = new ArrayList<>();
    for (int i = 1; i < lines.size(); i++) {
      try {
        if (!lines.get(i).isBlank()) {
          rows.add(parser.apply(cells(lines.get(i))));
        }
      } catch (IllegalArgumentException e) {
        throw new IOException(file + ":" + (i + 1) + ": " + e.getMessage(), e);
      }
    }
    return rows;
  }

  void write(List<List<String>> rows) throws IOException {
    StringBuilder text = new StringBuilder(String.join("\t", columns)).append('\n');
    rows.forEach(row -> text.append(String.join("\t", row).stripTrailing()).append('\n'));
    AtomicFile.write(file, text.toString().getBytes(UTF_8));
  }

  private List<String> cells(String line) {
    List<String> cells = new ArrayList<>(Arrays.asList(line.stripTrailing().split("\t", -1)));
    if (cells.size() > columns.size()) {
      throw new IllegalArgumentException("more than " + columns.size() + " cells");
    }
    while (cells.size() < columns.size()) {
      cells.add("");
    }
    return cells;
  }
}
