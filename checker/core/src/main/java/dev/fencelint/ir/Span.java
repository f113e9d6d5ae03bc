package dev.fencelint.ir;

import java.net.URI;

/**
 * The source range of one tree.
 *
 * @param file the URI of the file object that javac read
 * @param start the offset of the first char
 * @param end the offset after the last char
 * @param line the line, from 1, that javac's caret would point at: that of the member's name in a
 *     call or field access, and otherwise that of {@code start}
 */
public record Span(URI file, int start, int end, int line) {
  /** The last segment of the file's path, as in {@code Queue.java}. */
  public String fileName() {
    String path = file.getSchemeSpecificPart();
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
