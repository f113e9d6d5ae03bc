package dev.fencelint.cli.lsp;

import dev.fencelint.cli.check.SourcePath;
import dev.fencelint.cli.check.Syntax;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.cli.source.SourceReader;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The other files that one check of a document may read: open ones as typed, the rest as saved. */
final class Neighbours {
  private final Path self;
  private final Path folder;
  private final String packageName;
  private final boolean inJdk;
  private final Folders workspace;
  private final Map<Path, Document> open;
  private final SourceReader reader;
  private final Map<URI, Document> read = new HashMap<>();

  /** The open documents are keyed by {@link Document#identity}. */
  Neighbours(Syntax checked, Folders workspace, Map<Path, Document> open, Charset charset) {
    this.self = checked.file().path();
    this.folder = self.resolveSibling("");
    this.packageName = checked.packageName();
    this.inJdk = checked.isInJdk();
    this.workspace = workspace;
    this.open = open;
    this.reader = new SourceReader(charset);
  }

  SourcePath sourcePath() {
    return new SourcePath(folder, this::filesOf, this::read);
  }

  /** The text that javac was given for a file, and the editor's name for it. */
  Optional<Document> document(URI file) {
    return Optional.ofNullable(read.get(file));
  }

  /** The identities of the files that javac has read. */
  Set<Path> used() {
    return read.keySet().stream()
        .map(file -> Document.identity(Path.of(file)))
        .collect(Collectors.toSet());
  }

  private Collection<Path> filesOf(String name) throws IOException {
    Set<Path> files = new HashSet<>();
    for (Path each : foldersOf(name)) {
      if (Files.isDirectory(each) && Files.isReadable(each)) {
        try (DirectoryStream<Path> listing = Files.newDirectoryStream(each, "*.java")) {
          listing.forEach(files::add);
        }
      }
      Path identity = Document.identity(each);
      open.keySet().stream()
          .filter(file -> identity.equals(file.getParent()) && file.toString().endsWith(".java"))
          .forEach(file -> files.add(each.resolve(file.getFileName())));
    }
    files.removeIf(file -> file.equals(self) || file.endsWith("module-info.java"));
    return files;
  }

  private Set<Path> foldersOf(String name) throws IOException {
    Set<Path> folders = new HashSet<>();
    if (name.equals(packageName)) {
      folders.add(folder);
    }
    // In the JDK any file leads to most of java.base, whose class files are much quicker to read.
    if (!inJdk && !name.isEmpty()) {
      try {
        folders.addAll(workspace.of(List.of(name.split("\\.", -1))));
        Path root = sourceRoot();
        if (root != null) {
          folders.add(root.resolve(name.replace('.', '/')));
        }
      } catch (InvalidPathException e) {
        // No folder can have this name: it is half-typed, or beyond the locale's charset.
        return folders;
      }
    }
    return folders;
  }

  /** Null where the folders are not named after the package. */
  private @Nullable Path sourceRoot() {
    Path names = Path.of(packageName.replace('.', '/'));
    if (packageName.isEmpty()) {
      return folder;
    }
    return folder.endsWith(names)
        ? folder.resolve("../".repeat(names.getNameCount())).normalize()
        : null;
  }

  private SourceFile read(Path file) throws IOException {
    Document document = read.get(file.toUri());
    if (document == null) {
      document = open.get(Document.identity(file));
    }
    if (document == null) {
      try (InputStream content = Files.newInputStream(file)) {
        String text = reader.decode(file, SourceReader.take(content)).text();
        document = new Document(file.toUri().toString(), 0, text);
      }
    }
    read.put(file.toUri(), document);
    return new SourceFile(file, document.text());
  }
}
