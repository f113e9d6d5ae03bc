package dev.fencelint.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads the files that people edit by hand: the config file and the baseline. */
final class TextFile {
  private static final int MAX_MEBIBYTES = 32;

  /** A line that says something, without the white space around it. */
  record Line(Path file, int number, String text) {
    InvalidOptionException complaint(String message) {
      return new InvalidOptionException(file + ":" + number + ": " + message);
    }
  }

  private TextFile() {}

  /** The lines that are neither blank nor comments. */
  static List<Line> read(Path file) throws InvalidOptionException {
    List<Line> lines = new ArrayList<>();
    int number = 0;
    for (String line : decode(file).replaceFirst("^\uFEFF", "").lines().toList()) {
      number++;
      String text = line.strip();
      if (!text.isEmpty() && !text.startsWith("#")) {
        lines.add(new Line(file, number, text));
      }
    }
    return lines;
  }

  private static String decode(Path file) throws InvalidOptionException {
    if (!Files.isRegularFile(file)) {
      throw new InvalidOptionException(
          file + (Files.exists(file) ? ": not a file" : ": no such file"));
    }
    try {
      if (Files.size(file) > MAX_MEBIBYTES << 20) {
        throw new InvalidOptionException(file + ": over the limit of " + MAX_MEBIBYTES + " MiB");
      }
      String text = Files.readString(file, UTF_8);
      if (text.indexOf('\0') >= 0) {
        throw new CharacterCodingException();
      }
      return text;
    } catch (CharacterCodingException e) {
      throw new InvalidOptionException(file + ": not UTF-8 text; save it as UTF-8");
    } catch (IOException e) {
      throw new InvalidOptionException(file + ": cannot be read (" + e + ")");
    }
  }
}
