package dev.fencelint.cli.mutate;

import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.ir.Span;

/**
 * One change that makes an ordering weaker. It moves no line, so findings keep their numbers.
 *
 * @param at the text that is replaced
 * @param description what changes, as in {@code getAcquire -> getOpaque}
 * @param accessLine the line of the access or fence that is weakened, or loaded again
 */
public record Weakening(
    SourceFile file, Span at, String replacement, String description, int accessLine) {
  SourceFile apply() {
    String text = file.text();
    String lineEnds = text.substring(at.start(), at.end()).replaceAll("[^\r\n]", "");
    return new SourceFile(
        file.path(),
        text.substring(0, at.start()) + replacement + lineEnds + text.substring(at.end()));
  }
}
