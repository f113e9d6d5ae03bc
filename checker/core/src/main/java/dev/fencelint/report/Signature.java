package dev.fencelint.report;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What faulty code is known by within its file, wherever its lines move and however they are laid
 * out. Baselines and SARIF fingerprints store it, so its form must not change.
 *
 * @param declaration the names of the declarations around it, as in {@code Queue.offer(E)}
 * @param code the start of the source, on one line and without comments
 */
public record Signature(String declaration, String rule, String code) {
  private static final int MAX_CODE_POINTS = 120;

  private static final Pattern LITERAL_OR_GAP =
      Pattern.compile(
          """
          "{3}(?:[^"\\\\]++|\\\\.|"(?!""))*+"{3} | "(?:[^"\\\\]++|\\\\.)*+" | '(?:[^'\\\\]++|\\\\.)*+'
          | (?<gap> (?: \\s++ | //[^\\r\\n]*+ | /\\*.*?\\*/ )++ )
          """,
          Pattern.COMMENTS | Pattern.DOTALL);

  /** Takes the source as it stands in the file. */
  public static Signature of(String declaration, RuleInfo rule, String source) {
    StringBuilder dense = new StringBuilder();
    Matcher match = LITERAL_OR_GAP.matcher(source);
    while (match.find()) {
      String gap = isWordAt(source, match.start() - 1) && isWordAt(source, match.end()) ? " " : "";
      match.appendReplacement(dense, match.group("gap") == null ? "$0" : gap);
    }
    String oneLine = match.appendTail(dense).toString().replaceAll("[\\s\\p{Cntrl}]+", " ");
    int[] kept = oneLine.codePoints().limit(MAX_CODE_POINTS).toArray();
    return new Signature(declaration, rule.name(), new String(kept, 0, kept.length).strip());
  }

  private static boolean isWordAt(String source, int index) {
    return index >= 0
        && index < source.length()
        && Character.isJavaIdentifierPart(source.charAt(index));
  }
}
