package dev.fencelint.cli.lsp;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The folders of the workspace that hold Java files. Thread-safe. */
final class Folders {
  private final Set<Path> roots = ConcurrentHashMap.newKeySet();
  private final Queue<Path> unvisited = new ConcurrentLinkedQueue<>();
  private final Map<Path, Set<Path>> byName = new ConcurrentHashMap<>();

  void addRoot(Path root) {
    roots.add(root);
    changed(root);
  }

  void removeRoot(Path root) {
    roots.remove(root);
  }

  /** Notes a file or a tree that may be new. It is looked at when a check next needs it. */
  void changed(Path path) {
    unvisited.add(path);
  }

  /** Those whose path ends with the names of a package. */
  Set<Path> of(List<String> names) throws IOException {
    for (Path path = unvisited.poll(); path != null; path = unvisited.poll()) {
      visit(path);
    }
    Path tail = Path.of("", names.toArray(String[]::new));
    Set<Path> found = new HashSet<>(byName.getOrDefault(tail.getFileName(), Set.of()));
    found.removeIf(
        folder -> !folder.endsWith(tail) || roots.stream().noneMatch(folder::startsWith));
    return found;
  }

  private void visit(Path start) throws IOException {
    // The start alone may be a link: others can lead to the whole disk, or in a circle.
    Files.walkFileTree(
        Files.isDirectory(start) ? start.resolve(".") : start,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return String.valueOf(folder.getFileName()).matches("\\..+|node_modules")
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            add(file.normalize());
            return FileVisitResult.CONTINUE;
          }

          // It may be a file that is open and not saved yet.
          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) {
            add(file.normalize());
            return FileVisitResult.CONTINUE;
          }
        });
  }

  private void add(Path file) {
    Path folder = file.getParent();
    if (file.toString().endsWith(".java") && folder != null && folder.getFileName() != null) {
      byName.computeIfAbsent(folder.getFileName(), name -> new HashSet<>()).add(folder);
    }
  }
}
