package dev.fencelint.cli.source;

import static java.util.Comparator.comparing;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Collects the Java files in files, folders and archives. */
public final class SourceFinder {
  private static final long MAX_ARCHIVE_MEBIBYTES = 1024;

  private final SourceReader reader;

  /** Keyed by real path, so that a file reached in two ways is checked once. */
  private final Map<String, SourceFile> found = new HashMap<>();

  private final Map<Path, String> passedOver = new TreeMap<>();

  private SourceFinder(Charset charset) {
    this.reader = new SourceReader(charset);
  }

  /** The files, sorted by path. */
  public static List<SourceFile> find(List<Path> paths, Charset charset) throws BadInputException {
    return find(paths, charset, note -> {});
  }

  /** Also says which folders of build output and of templates it passed over, if any. */
  public static List<SourceFile> find(List<Path> paths, Charset charset, Consumer<String> notes)
      throws BadInputException {
    SourceFinder finder = new SourceFinder(charset);
    for (Path path : paths) {
      if (!Files.exists(path)) {
        throw new BadInputException(path + ": no such file or folder");
      }
      try {
        if ((isArchive(path) ? finder.addArchive(path) : finder.addTree(path)) == 0) {
          throw new BadInputException(path + ": no Java source to check");
        }
      } catch (IOException | InvalidPathException e) {
        throw new BadInputException(
            "%s: cannot be read (%s: %s)"
                .formatted(path, e.getClass().getSimpleName(), e.getMessage()),
            e);
      }
    }
    paths.forEach(named -> finder.passedOver.remove(named.normalize()));
    finder.passedOver.forEach(
        (folder, kind) -> notes.accept("passed over " + folder + " (" + kind + ")"));
    if (finder.found.isEmpty()) {
      throw new BadInputException(
          finder.passedOver.isEmpty()
              ? "no Java source to check, apart from module declarations"
              : "no Java source to check; to check a folder that was passed over, name it");
    }
    return finder.found.values().stream().sorted(comparing(SourceFile::path)).toList();
  }

  private static boolean isArchive(Path path) {
    return Files.isRegularFile(path) && path.toString().matches("(?is).*\\.(jar|zip|srcjar)");
  }

  private static boolean isJava(String name) {
    return name.endsWith(".java");
  }

  private int addArchive(Path archive) throws IOException, BadInputException {
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      List<? extends ZipEntry> entries =
          zip.stream().filter(entry -> isJava(entry.getName())).toList();
      if (entries.stream().mapToDouble(ZipEntry::getSize).sum() > MAX_ARCHIVE_MEBIBYTES << 20) {
        throw new BadInputException(
            "%s: its Java files unpack to more than the limit of %s MiB"
                .formatted(archive, MAX_ARCHIVE_MEBIBYTES));
      }
      for (ZipEntry entry : entries) {
        try (InputStream content = zip.getInputStream(entry)) {
          String identity = archive.toRealPath() + "!/" + entry.getName();
          byte[] bytes = SourceReader.take(content);
          // Otherwise an archive could get past the limit by understating its sizes.
          if (bytes.length > entry.getSize()) {
            throw new ZipException(entry.getName() + " is longer than the archive says");
          }
          add(identity, reader.decode(Path.of(archive.normalize() + "!", entry.getName()), bytes));
        }
      }
      return entries.size();
    }
  }

  private int addTree(Path root) throws IOException {
    List<Path> files = new ArrayList<>();
    List<Path> outputs = new ArrayList<>();
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            if (folder.equals(root) || !SideFolders.isBuildOutput(folder)) {
              return FileVisitResult.CONTINUE;
            }
            if (mayHoldJava(folder)) {
              outputs.add(folder.normalize());
            }
            return FileVisitResult.SKIP_SUBTREE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile() && isJava(file.toString())) {
              files.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            return e instanceof FileSystemLoopException
                ? FileVisitResult.CONTINUE
                : super.visitFileFailed(file, e);
          }
        });
    Collections.sort(files);
    for (Path file : files) {
      SourceFile source = reader.read(file);
      Optional<Path> resources = SideFolders.resourcesHolding(source, root);
      if (resources.isPresent()) {
        passedOver.put(resources.get(), "resources");
      } else {
        add(file.toRealPath().toString(), source);
      }
    }
    outputs.forEach(folder -> passedOver.put(folder, "build output"));
    return files.size() + outputs.size();
  }

  private static boolean mayHoldJava(Path folder) {
    try (Stream<Path> tree = Files.walk(folder)) {
      return Files.isSymbolicLink(folder) || tree.anyMatch(file -> isJava(file.toString()));
    } catch (IOException | UncheckedIOException unreadable) {
      return true;
    }
  }

  private void add(String identity, SourceFile file) {
    // A module declaration holds no code, and leaving it out lets one task take many modules.
    if (!file.path().endsWith("module-info.java")) {
      found.putIfAbsent(identity, file);
    }
  }
}
