package dev.fencelint.cli.history;

import dev.fencelint.cli.source.BadInputException;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.cli.source.SourceReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Java files of the last commit that {@code HEAD} shares with another revision. */
public final class MergeBase implements AutoCloseable {
  private static final Pattern JAVA_FILE =
      Pattern.compile("100\\d+ blob (\\p{XDigit}+)\t(.*\\.java)", Pattern.DOTALL);
  private static final String DEEPEN =
      "this clone is shallow: run 'git fetch --unshallow', or on GitHub check out with fetch-depth: 0";

  private final Git git;
  private final SourceReader reader;
  private final Path top;
  private final String title;

  /** By the path from the top folder, as git writes it. */
  private final Map<String, String> blobs = new TreeMap<>();

  /** Fails before any analysis if git cannot give the commit, or a file is in no repository. */
  public MergeBase(String revision, List<SourceFile> files, SourceReader reader)
      throws BadInputException, IOException {
    for (SourceFile file : files) {
      if (!Files.isRegularFile(file.path())) {
        throw new BadInputException("--since: " + file.path() + " is in an archive");
      }
    }
    this.reader = reader;
    this.git = new Git(files.get(0).path().toRealPath().resolveSibling(""));
    this.top = Path.of(demand("rev-parse", "--show-toplevel")).toRealPath();
    for (SourceFile file : files) {
      if (!file.path().toRealPath().startsWith(top)) {
        throw new BadInputException(
            "--since: " + file.path() + " is outside the repository " + top);
      }
    }
    String commit = find(revision);
    this.title = "the merge base with " + revision + " (" + commit.substring(0, 7) + ")";
    for (String entry : demand("ls-tree", "-r", "-z", "--full-tree", commit).split("\0", -1)) {
      Matcher file = JAVA_FILE.matcher(entry);
      if (file.matches()) {
        blobs.put(file.group(2), file.group(1));
      }
    }
  }

  String title() {
    return title;
  }

  /** The text that a file of the work tree had, under the path that it has now. */
  public Optional<SourceFile> versionOf(Path file) throws IOException {
    Path real = file.toRealPath();
    String id =
        real.startsWith(top)
            ? blobs.get(top.relativize(real).toString().replace(File.separatorChar, '/'))
            : null;
    return id == null ? Optional.empty() : Optional.of(read(file, id));
  }

  /** The files that have since been deleted or moved. */
  List<SourceFile> goneFiles() throws IOException {
    List<SourceFile> gone = new ArrayList<>();
    for (Map.Entry<String, String> blob : blobs.entrySet()) {
      Path file = top.resolve(blob.getKey());
      if (Files.notExists(file) && !file.endsWith("module-info.java")) {
        gone.add(read(file, blob.getValue()));
      }
    }
    return gone;
  }

  @Override
  public void close() throws IOException {
    git.close();
  }

  private SourceFile read(Path file, String id) throws IOException {
    return reader.decode(file, git.blob(id, SourceReader.BYTES_TAKEN));
  }

  private String find(String revision) throws BadInputException, IOException {
    Git.Answer named =
        git.ask("rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}");
    if (!named.succeeded()) {
      throw refusal("git knows no revision '" + revision + "'; if it is a branch, fetch it");
    }
    Git.Answer shared = git.ask("merge-base", "HEAD", named.out());
    if (!shared.succeeded()) {
      throw refusal("HEAD has no commit in common with '" + revision + "'");
    }
    return shared.out();
  }

  private BadInputException refusal(String reason) throws BadInputException, IOException {
    boolean shallow = demand("rev-parse", "--is-shallow-repository").equals("true");
    return new BadInputException("--since: " + reason + (shallow ? "; " + DEEPEN : ""));
  }

  private String demand(String... arguments) throws BadInputException, IOException {
    Git.Answer answer = git.ask(arguments);
    if (!answer.succeeded()) {
      throw new BadInputException(
          "--since: git says: " + answer.err().lines().findFirst().orElse("nothing, and fails"));
    }
    return answer.out();
  }
}
