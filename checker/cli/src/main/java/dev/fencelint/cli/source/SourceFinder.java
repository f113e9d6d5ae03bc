package dev.fencelint.cli.source;

import static java.util.Comparator.comparing;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Collects the Java files in files, folders and archives. */
public final class SourceFinder {
  private final Charset charset;

  /** Keyed by real path, so that a file reached in two ways is checked once. */
  private final Map<String, SourceFile> found = new HashMap<>();

  private SourceFinder(Charset charset) {
    this.charset = charset;
  }

  /** The files, sorted by path. */
  public static List<SourceFile> find(List<Path> paths, Charset charset) throws BadInputException {
    SourceFinder finder = new SourceFinder(charset);
    for (Path path : paths) {
      if (!Files.exists(path)) {
        throw new BadInputException(path + ": no such file or folder");
      }
      try {
        if ((isArchive(path) ? finder.addArchive(path) : finder.addTree(path)) == 0) {
          throw new BadInputException(path + ": no Java source to check");
        }
      } catch (IOException e) {
        throw new BadInputException(
            "%s: cannot be read (%s: %s)"
                .formatted(path, e.getClass().getSimpleName(), e.getMessage()),
            e);
      }
    }
    if (finder.found.isEmpty()) {
      throw new BadInputException("no Java source to check, apart from module declarations");
    }
    return finder.found.values().stream().sorted(comparing(SourceFile::path)).toList();
  }

  private static boolean isArchive(Path path) {
    return Files.isRegularFile(path) && path.toString().matches("(?is).*\\.(jar|zip|srcjar)");
  }

  private static boolean isJava(Path file) {
    return file.toString().endsWith(".java");
  }

  private int addArchive(Path archive) throws IOException {
    int count = 0;
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        Path shown = Path.of(archive + "!", entry.getName());
        if (!entry.isDirectory() && isJava(shown)) {
          try (InputStream bytes = zip.getInputStream(entry)) {
            add(archive.toRealPath() + "!/" + entry.getName(), shown, bytes.readAllBytes());
          }
          count++;
        }
      }
    }
    return count;
  }

  private int addTree(Path root) throws IOException {
    List<Path> files = new ArrayList<>();
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile() && isJava(file)) {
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
      add(file.toRealPath().toString(), file.normalize(), Files.readAllBytes(file));
    }
    return files.size();
  }

  private void add(String identity, Path shown, byte[] bytes) {
    // A module declaration holds no code, and leaving it out lets one task take many modules.
    if (!shown.endsWith("module-info.java")) {
      found.putIfAbsent(identity, new SourceFile(shown, new String(bytes, charset)));
    }
  }
}
