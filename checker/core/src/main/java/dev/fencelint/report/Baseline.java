package dev.fencelint.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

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
  private static final String HEADER = FORMAT + "2";
  private static final String FORMAT_1_HEADER = FORMAT + "1";

  /** Follows the rule of an entry that was carried over from format 1. */
  private static final String FORMAT_1_MARK = "/1";

  private static final String SEPARATOR = " | ";
  private static final Pattern ENTRY =
      Pattern.compile(
          "([^|]*[^|\\s])\\s*+\\|\\s*+([^|\\s]++)\\s*+\\|\\s*+(\\w++)(/1)?\\s*+\\|\\s*+(.*)",
          Pattern.DOTALL);

  // What would end a path's field or line, or be lost at its start, and the escape character
  // itself.
  private static final Pattern UNSAFE = Pattern.compile("[%|\\p{Cntrl}]|^[#\\p{javaWhitespace}]");
  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");

  /**
   * One accepted access.
   *
   * @param path that of its source file, from the baseline's folder
   * @param format1 whether the signature is that of an {@link Identity#place}
   */
  public record Entry(String path, Signature signature, boolean format1) {
    public Entry(String path, Signature signature) {
      this(path, signature, false);
    }

    /** The entry's line in the file. */
    public String line() {
      String escaped =
          UNSAFE
              .matcher(path)
              .replaceAll(c -> URLEncoder.encode(c.group(), UTF_8).replace("+", "%20"));
      String rule = signature.rule() + (format1 ? FORMAT_1_MARK : "");
      return String.join(SEPARATOR, escaped, signature.declaration(), rule, signature.code());
    }
  }

  private final Path file;
  private final BaseFolder base;
  private final List<Entry> entries;
  private final Map<String, List<Entry>> byPath;

  /** A baseline to be kept in the file, which need not exist. */
  public Baseline(Path file, Collection<Entry> entries) {
    this.file = file;
    this.base = BaseFolder.holding(file);
    this.entries = List.copyOf(entries);
    this.byPath = entries.stream().collect(groupingBy(Entry::path));
  }

  /** Reads either format. A file with nothing in it accepts nothing. */
  public static Baseline read(Path file) throws InvalidOptionException {
    List<TextFile.Line> lines = TextFile.read(file);
    List<Entry> entries = new ArrayList<>();
    if (!lines.isEmpty()) {
      checkHeader(lines.get(0));
      for (TextFile.Line line : lines.subList(1, lines.size())) {
        entries.add(parse(line, lines.get(0).text().equals(FORMAT_1_HEADER)));
      }
    }
    return new Baseline(file, entries);
  }

  private static void checkHeader(TextFile.Line line) throws InvalidOptionException {
    if (!line.text().equals(HEADER) && !line.text().equals(FORMAT_1_HEADER)) {
      throw line.complaint(
          line.text().matches(FORMAT + "\\d+")
              ? "this baseline's format needs a newer Fencelint"
              : "not a baseline, which would begin with '" + HEADER + "'");
    }
  }

  private static Entry parse(TextFile.Line line, boolean format1) throws InvalidOptionException {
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
    return new Entry(
        path,
        new Signature(fields.group(2), fields.group(3), fields.group(5)),
        format1 || fields.group(4) != null);
  }

  public Path file() {
    return file;
  }

  /** The same for one file, however it was reached. */
  public Path realFile() {
    return base.path().resolve(file.getFileName());
  }

  public List<Entry> entries() {
    return entries;
  }

  /** How entries name the source file. */
  public String pathOf(Path source) {
    return base.nameOf(source);
  }

  /** The entries of the source file. */
  public List<Entry> entriesOf(Path source) {
    return List.copyOf(byPath.getOrDefault(pathOf(source), List.of()));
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
