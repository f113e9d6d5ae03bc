package dev.fencelint.cli.fix;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.io.File;
import java.nio.file.Path;
import java.util.List;

/** A change as a diff that {@code patch -p0} and {@code git apply -p0} take. */
public final class UnifiedDiff {
  private static final int CONTEXT = 3;
  private static final int HEADER_LINES = 2;

  private UnifiedDiff() {}

  public static String of(Draft draft) {
    Path here = Path.of("").toAbsolutePath();
    Path path = draft.path().normalize();
    String name =
        (path.startsWith(here) ? here.relativize(path) : path)
            .toString()
            .replace(File.separatorChar, '/');
    // The tab ends a name that has spaces in it.
    String header = name + (name.contains(" ") ? "\t\n" : "\n");
    StringBuilder diff = new StringBuilder("--- " + header + "+++ " + header);
    for (String line : hunks(draft.before(), draft.after(), CONTEXT)) {
      diff.append(line);
      if (line.startsWith("@@")) {
        diff.append('\n');
      } else if (!line.endsWith("\n")) {
        diff.append("\n\\ No newline at end of file\n");
      }
    }
    return diff.toString();
  }

  /** The lines below a diff's header. Those from the texts keep their line ends. */
  public static List<String> hunks(String before, String after, int context) {
    List<String> old = lines(before);
    List<String> diff =
        UnifiedDiffUtils.generateUnifiedDiff(
            "", "", old, DiffUtils.diff(old, lines(after)), context);
    return diff.subList(Math.min(HEADER_LINES, diff.size()), diff.size());
  }

  private static List<String> lines(String text) {
    return List.of(text.split("(?<=\n)"));
  }
}
