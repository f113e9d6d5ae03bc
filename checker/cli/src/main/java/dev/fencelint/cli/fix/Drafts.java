package dev.fencelint.cli.fix;

import dev.fencelint.cli.source.SourceFile;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** The files that a run is changing, and those that it cannot change. */
public final class Drafts {
  /** A file that should change and stays as it is. */
  public record Refusal(Path file, String reason) {}

  private final Charset charset;
  private final Map<URI, Draft> drafts = new HashMap<>();
  private final Map<URI, Refusal> refusals = new TreeMap<>();

  public Drafts(Charset charset) {
    this.charset = charset;
  }

  /** Starts a draft of a file unless there is one, or notes why not and returns false. */
  public boolean open(SourceFile file, boolean broken) throws IOException {
    if (has(file) || refusals.containsKey(file.toUri())) {
      return has(file);
    } else if (file.damage().isPresent()) {
      refuse(file, "it is not valid " + charset);
    } else if (broken) {
      refuse(file, "it has syntax errors");
    } else if (!Files.isRegularFile(file.path())) {
      refuse(file, "it is in an archive, or is not a regular file");
    } else {
      Draft.of(file, charset)
          .ifPresentOrElse(
              opened -> drafts.put(file.toUri(), opened),
              () -> refuse(file, "writing it as " + charset + " would change other bytes"));
    }
    return has(file);
  }

  /** Edits the latest text of an open file. */
  public void apply(SourceFile file, Patch patch, int changes) {
    drafts.put(file.toUri(), Objects.requireNonNull(drafts.get(file.toUri())).with(patch, changes));
  }

  /** The files, each with its latest text. */
  public List<SourceFile> latest(List<SourceFile> files) {
    return files.stream()
        .map(file -> Optional.ofNullable(drafts.get(file.toUri())).map(Draft::fixed).orElse(file))
        .toList();
  }

  /** Writes the drafts, each on its own, and returns whether all were written. */
  public boolean save() {
    int refused = refusals.size();
    for (Draft draft : all()) {
      try {
        if (!Files.isWritable(draft.path())) {
          refuse(draft.original(), "it is read-only");
        } else if (!draft.save(charset)) {
          refuse(draft.original(), "it changed while it was being checked");
        }
      } catch (IOException e) {
        refuse(draft.original(), "it could not be replaced: " + e);
      }
    }
    return refusals.size() == refused;
  }

  /** Those that have a change, in the order of their paths. */
  public List<Draft> all() {
    return drafts.values().stream()
        .filter(draft -> draft.fixes() > 0)
        .sorted(Comparator.comparing(Draft::path))
        .toList();
  }

  public List<Refusal> refusals() {
    return List.copyOf(refusals.values());
  }

  /** Drops the file's draft, if it has one. */
  public void refuse(SourceFile file, String reason) {
    drafts.remove(file.toUri());
    refusals.put(file.toUri(), new Refusal(file.path(), reason));
  }

  boolean has(SourceFile file) {
    return drafts.containsKey(file.toUri());
  }
}
