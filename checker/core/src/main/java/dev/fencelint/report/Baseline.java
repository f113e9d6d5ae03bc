package dev.fencelint.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toUnmodifiableList;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The findings that a project has accepted, each as often as it occurs. */
public final class Baseline {
  private static final String FORMAT = "fencelint baseline ";
  private static final String HEADER = FORMAT + "1";
  private static final String SEPARATOR = " | ";
  private static final Pattern ENTRY =
      Pattern.compile(
          "([^|]*[^|\\s])\\s*+\\|\\s*+([^|\\s]++)\\s*+\\|\\s*+(\\w++)\\s*+\\|\\s*+(.*)",
          Pattern.DOTALL);

  // What would end a path's field or line, or be lost at its start, and the escape character
  // itself.
  private static final Pattern UNSAFE = Pattern.compile("[%|\\p{Cntrl}]|^[#\\p{javaWhitespace}]");
  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");

  /**
   * One accepted finding.
   *
   * @param path that of its source file, from the baseline's folder
   */
  public record Entry(String path, Signature signature) {
    /** The entry's line in the file. */
    public String line() {
      String escaped =
          UNSAFE
              .matcher(path)
              .replaceAll(c -> URLEncoder.encode(c.group(), UTF_8).replace("+", "%20"));
      return String.join(
          SEPARATOR, escaped, signature.declaration(), signature.rule(), signature.code());
    }
  }

  private final Path file;
  private final BaseFolder base;
  private final List<Entry> entries;
  private final Map<String, List<Signature>> byPath;

  /** A baseline to be kept in the file, which need not exist. */
  public Baseline(Path file, Collection<Entry> entries) {
    this.file = file;
    this.base = BaseFolder.holding(file);
    this.entries = List.copyOf(entries);
    this.byPath =
        entries.stream()
            .collect(groupingBy(Entry::path, mapping(Entry::signature, toUnmodifiableList())));
  }

  /** Reads what {@link #text} wrote. A file with nothing in it accepts nothing. */
  public static Baseline read(Path file) throws InvalidOptionException {
    List<TextFile.Line> lines = TextFile.read(file);
    List<Entry> entries = new ArrayList<>();
    if (!lines.isEmpty()) {
      checkHeader(lines.get(0));
      for (TextFile.Line line : lines.subList(1, lines.size())) {
        entries.add(parse(line));
      }
    }
    return new Baseline(file, entries);
  }

  private static void checkHeader(TextFile.Line line) throws InvalidOptionException {
    if (!line.text().equals(HEADER)) {
      throw line.complaint(
          line.text().matches(FORMAT + "\\d+")
              ? "this baseline's format needs a newer Fencelint"
              : "not a baseline, which would begin with '" + HEADER + "'");
    }
  }

  private static Entry parse(TextFile.Line line) throws InvalidOptionException {
    Matcher fields = ENTRY.matcher(line.text());
    if (!fields.matches()) {
      throw line.complaint(
          line.text().startsWith("<<<<<<<")
              ? "an unresolved merge conflict"
              : "expected PATH | DECLARATION | RULE | CODE");
    }
    String path =
        ESCAPES
            .matcher(fields.group(1))
            .replaceAll(run -> Matcher.quoteReplacement(URLDecoder.decode(run.group(), UTF_8)));
    return new Entry(path, new Signature(fields.group(2), fields.group(3), fields.group(4)));
  }

  public Path file() {
    return file;
  }

  public List<Entry> entries() {
    return entries;
  }

  /** How entries name the source file. */
  public String pathOf(Path source) {
    return base.nameOf(source);
  }

  /** The findings that are accepted in the source file. */
  public List<Signature> acceptedIn(Path source) {
    return byPath.getOrDefault(pathOf(source), List.of());
  }

  /** Whether the entry's file, or the archive that holds it, no longer exists. */
  public boolean isOrphan(Entry entry) {
    try {
      return Stream.of(entry.path(), entry.path().split("!/", 2)[0])
          .allMatch(path -> Files.notExists(base.path().resolve(path)));
    } catch (InvalidPathException e) {
      return true;
    }
  }

  /** The file's content: sorted, and the same on every platform. */
  public String text() {
    return entries.stream()
        .map(entry -> entry.line() + "\n")
        .sorted()
        .collect(joining("", HEADER + "\n", ""));
  }
}
