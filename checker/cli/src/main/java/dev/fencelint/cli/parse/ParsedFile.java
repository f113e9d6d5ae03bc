package dev.fencelint.cli.parse;

import com.github.javaparser.Position;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import dev.fencelint.cli.source.SourceFile;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A file's syntax tree, and where each of its nodes lies in the text. */
public final class ParsedFile {
  private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");

  private final SourceFile source;
  private final CompilationUnit unit;
  private final int[] lineStarts;

  ParsedFile(SourceFile source, CompilationUnit unit) {
    this.source = source;
    this.unit = unit;
    this.lineStarts =
        IntStream.concat(
                IntStream.of(0),
                LINE_END.matcher(source.text()).results().mapToInt(MatchResult::end))
            .toArray();
  }

  public SourceFile source() {
    return source;
  }

  public CompilationUnit unit() {
    return unit;
  }

  /** The offset of the node's first char. */
  public int start(Node node) {
    return offset(node.getBegin().orElseThrow());
  }

  /** The offset after the node's last char. */
  public int end(Node node) {
    return offset(node.getEnd().orElseThrow()) + 1;
  }

  /** The offset of the line on which the node starts. */
  public int lineStart(Node node) {
    return lineStarts[node.getBegin().orElseThrow().line - 1];
  }

  /** The file's own line ending. */
  public String lineEnd() {
    return LINE_END
        .matcher(source.text())
        .results()
        .map(MatchResult::group)
        .findFirst()
        .orElse("\n");
  }

  private int offset(Position position) {
    return lineStarts[position.line - 1] + position.column - 1;
  }
}
