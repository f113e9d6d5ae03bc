package dev.fencelint.report;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** The code in which the user wants nothing reported. */
public final class Exclusions {
  static final Exclusions NONE = new Exclusions(false, List.of());

  private static final String GENERATED = "@Generated";

  // Matching backtracks, and its time grows with the path's length to the power of this.
  private static final int MAX_WILDCARDS = 8;

  private record Glob(BaseFolder base, PathMatcher matcher) {
    boolean matchesFileOrFolderOf(Path file) {
      return Stream.iterate(base.wayTo(file), Objects::nonNull, Path::getParent)
          .anyMatch(matcher::matches);
    }
  }

  private final boolean generated;
  private final List<Glob> globs;

  private Exclusions(boolean generated, List<Glob> globs) {
    this.generated = generated;
    this.globs = List.copyOf(globs);
  }

  /** Whether declarations annotated as generated are excluded. */
  public boolean coverGenerated() {
    return generated;
  }

  /** Whether the whole file is excluded. */
  public boolean cover(Path file) {
    return globs.stream().anyMatch(glob -> glob.matchesFileOrFolderOf(file));
  }

  /** These and one more: a glob that starts from the folder, or {@code @Generated}. */
  Exclusions and(String entry, BaseFolder base) throws InvalidOptionException {
    if (entry.equals(GENERATED)) {
      return new Exclusions(true, globs);
    }
    if (entry.startsWith("@")) {
      throw new InvalidOptionException(Spelling.unknown("annotation", entry, List.of(GENERATED)));
    }
    List<Glob> more = new ArrayList<>(globs);
    more.add(new Glob(base, matcher(entry)));
    return new Exclusions(generated, more);
  }

  private static PathMatcher matcher(String entry) throws InvalidOptionException {
    String glob = entry.replace('\\', '/').replaceAll("^\\./|(?<=.)/$", "");
    if (glob.isEmpty()) {
      throw new InvalidOptionException("exclude needs a glob or " + GENERATED + " in each entry");
    }
    if (glob.matches("(?s)(/|[A-Za-z]:/).*")) {
      throw badGlob(entry, "it must be a relative path");
    }
    if (glob.contains("{")) {
      throw badGlob(entry, "list the alternatives as entries, without braces");
    }
    if (glob.split("\\*\\*?", -1).length - 1 > MAX_WILDCARDS) {
      throw badGlob(entry, "the limit is " + MAX_WILDCARDS + " wildcards");
    }
    try {
      // As in Git and Ant, but not in the JDK, "**/" also stands for no folder at all.
      return FileSystems.getDefault().getPathMatcher("glob:" + glob.replace("**/", "{**/,}"));
    } catch (PatternSyntaxException e) {
      throw badGlob(entry, e.getDescription());
    }
  }

  private static InvalidOptionException badGlob(String entry, String reason) {
    return new InvalidOptionException("bad glob '" + entry + "': " + reason);
  }
}
