package dev.fencelint.cli.litmus;

import dev.fencelint.cli.source.BadInputException;
import dev.fencelint.model.LitmusSyntaxException;
import dev.fencelint.model.LitmusTest;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Reads a file of tests, each a line of the form {@code name<TAB>threads<TAB>outcome}. */
public final class Batch {
  private static final List<String> COLUMNS = List.of("name", "threads", "outcome");

  /** A line that is neither blank nor a header. */
  public sealed interface Row {
    /** Its number in the file, from 1. */
    int line();
  }

  public record Parsed(int line, String name, LitmusTest test) implements Row {}

  public record Malformed(int line, String problem) implements Row {}

  private Batch() {}

  public static List<Row> read(Path file) throws BadInputException {
    List<String> lines = text(file).replaceFirst("^\uFEFF", "").lines().toList();
    List<Row> rows = new ArrayList<>();
    // Without a header to name them, more fields may be the rest of an outcome with a tab in it.
    int mostFields = COLUMNS.size();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).stripTrailing();
      List<String> fields = Arrays.stream(line.split("\t", -1)).map(Batch::unquoted).toList();
      List<String> titles = fields.stream().map(f -> f.strip().toLowerCase(Locale.ROOT)).toList();
      if (titles.containsAll(COLUMNS)) {
        if (!titles.subList(0, COLUMNS.size()).equals(COLUMNS)) {
          throw new BadInputException(
              file + ":" + (i + 1) + ": the first columns must be name, threads and outcome");
        }
        mostFields = fields.size();
      } else if (!line.isEmpty()) {
        rows.add(row(i + 1, fields, mostFields));
      }
    }
    if (rows.isEmpty()) {
      throw new BadInputException(file + " has no tests");
    }
    return rows;
  }

  private static String text(Path file) throws BadInputException {
    try {
      return Files.readString(file);
    } catch (NoSuchFileException e) {
      throw new BadInputException(file + " does not exist", e);
    } catch (CharacterCodingException e) {
      throw new BadInputException(file + " is not UTF-8 text", e);
    } catch (IOException e) {
      throw new BadInputException("cannot read " + file + ": " + e.getMessage(), e);
    }
  }

  /** Spreadsheets quote a field that holds a comma, as every CAS does. */
  private static String unquoted(String field) {
    boolean quoted = field.length() > 1 && field.startsWith("\"") && field.endsWith("\"");
    return quoted ? field.substring(1, field.length() - 1).replace("\"\"", "\"") : field;
  }

  private static Row row(int line, List<String> fields, int mostFields) {
    if (fields.size() < COLUMNS.size() || fields.size() > mostFields) {
      String found = fields.size() == 1 ? "no tab" : fields.size() + " fields";
      return new Malformed(line, "expected name<TAB>threads<TAB>outcome, found " + found);
    }
    String name = fields.get(0).strip();
    if (name.isEmpty()) {
      return new Malformed(line, "the test has no name");
    }
    try {
      return new Parsed(line, name, LitmusTest.parse(fields.get(1), fields.get(2)));
    } catch (LitmusSyntaxException e) {
      return new Malformed(line, String.valueOf(e.getMessage()));
    }
  }
}
