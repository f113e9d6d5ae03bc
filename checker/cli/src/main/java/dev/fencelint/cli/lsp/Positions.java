package dev.fencelint.cli.lsp;

import java.util.Arrays;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/**
 * Converts javac's offsets to the protocol's lines and columns. Both count UTF-16 units, but javac
 * is not given a byte order mark.
 */
final class Positions {
  private static final Pattern LINE_END = Pattern.compile("\r\n?|\n");

  private final String text;
  private final int mark;
  private final int[] lineStarts;

  /** Takes the text as the editor has it. */
  Positions(String text) {
    this.text = text;
    this.mark = text.startsWith("\uFEFF") ? 1 : 0;
    this.lineStarts =
        IntStream.concat(
                IntStream.of(0), LINE_END.matcher(text).results().mapToInt(MatchResult::end))
            .toArray();
  }

  Range range(int start, int end) {
    return new Range(position(start), position(end));
  }

  /** A line, from 0, without the white space around it. One past the last stands for the last. */
  Range line(int number) {
    int line = Math.max(0, Math.min(number, lineStarts.length - 1));
    int end = line + 1 < lineStarts.length ? lineStarts[line + 1] : text.length();
    String content = text.substring(lineStarts[line], end).stripTrailing();
    int indent = content.length() - content.stripLeading().length();
    return new Range(new Position(line, indent), new Position(line, content.length()));
  }

  private Position position(int offset) {
    int index = Math.min(offset + mark, text.length());
    int found = Arrays.binarySearch(lineStarts, index);
    int line = found >= 0 ? found : -found - 2;
    return new Position(line, index - lineStarts[line]);
  }
}
