package dev.fencelint.cli.check;

import static java.util.Comparator.comparingInt;

import dev.fencelint.cli.source.SourceFile;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;

/**
 * Source files that are not checked, and that javac reads only when other code names their class.
 * As on javac's own source path, a class is looked for in the file of its name.
 */
public final class SourcePath {
  public static final SourcePath EMPTY =
      new SourcePath(Path.of(""), packageName -> List.of(), path -> new SourceFile(path, ""));

  /** Lists the {@code .java} files that may declare a class of a package. */
  @FunctionalInterface
  public interface Packages {
    Collection<Path> filesOf(String packageName) throws IOException;
  }

  /** Gives a file's present text. */
  @FunctionalInterface
  public interface Texts {
    SourceFile read(Path file) throws IOException;
  }

  private final Comparator<Path> nearestFirst;
  private final Packages packages;
  private final Texts texts;

  /** Of several files for one class, javac sees the one nearest to the folder. */
  public SourcePath(Path folder, Packages packages, Texts texts) {
    this.nearestFirst =
        comparingInt((Path file) -> -Batches.nearness(folder, file.resolveSibling("")))
            .thenComparing(Comparator.naturalOrder());
    this.packages = packages;
    this.texts = texts;
  }

  /** The files below some folders, each in the subfolder of its package. */
  public static SourcePath of(List<Path> roots, Texts texts) {
    return roots.isEmpty()
        ? EMPTY
        : new SourcePath(roots.get(0), packageName -> firstOfEachName(roots, packageName), texts);
  }

  private static Collection<Path> firstOfEachName(List<Path> roots, String packageName)
      throws IOException {
    Map<Path, Path> byName = new TreeMap<>();
    for (Path root : roots) {
      Path folder = root.toAbsolutePath().resolve(packageName.replace('.', '/'));
      if (Files.isDirectory(folder)) {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.java")) {
          files.forEach(file -> byName.putIfAbsent(file.getFileName(), file));
        }
      }
    }
    byName.remove(Path.of("module-info.java"));
    return byName.values();
  }

  JavaFileManager over(JavaFileManager files) {
    return this == EMPTY ? files : new Listing(files);
  }

  private final class Listing extends ForwardingJavaFileManager<JavaFileManager> {
    Listing(JavaFileManager files) {
      super(files);
    }

    @Override
    public Iterable<JavaFileObject> list(
        Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
        throws IOException {
      if (location != StandardLocation.SOURCE_PATH || !kinds.contains(JavaFileObject.Kind.SOURCE)) {
        return super.list(location, packageName, kinds, recurse);
      }
      Map<String, Path> byClass = new TreeMap<>();
      for (Path file : packages.filesOf(packageName)) {
        String fileName = file.getFileName().toString();
        String simpleName = fileName.substring(0, fileName.length() - ".java".length());
        String name = packageName.isEmpty() ? simpleName : packageName + "." + simpleName;
        byClass.merge(name, file, BinaryOperator.minBy(nearestFirst));
      }
      return byClass.entrySet().stream()
          .<JavaFileObject>map(each -> new Unread(each.getValue(), each.getKey()))
          .toList();
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
      return file instanceof Unread unread
          ? unread.binaryName
          : super.inferBinaryName(location, file);
    }

    @Override
    public boolean contains(Location location, FileObject file) throws IOException {
      return file instanceof Unread || super.contains(location, file);
    }
  }

  private final class Unread extends SimpleJavaFileObject {
    private final Path path;
    private final String binaryName;

    Unread(Path path, String binaryName) {
      super(path.toUri(), Kind.SOURCE);
      this.path = path;
      this.binaryName = binaryName;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
      return texts.read(path).text();
    }

    // javac takes the newer of a source and a class file, and the source is what the user sees.
    @Override
    public long getLastModified() {
      return Long.MAX_VALUE;
    }
  }
}
