package dev.fencelint.corpus;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Unpacks each source once: {@code group:artifact:version}, or {@code jdk-25:module}. */
public record Sources(Path cache) {
  public static final String DEPENDENCY_PLUGIN =
      "org.apache.maven.plugins:maven-dependency-plugin:3.8.1";

  private static final Pattern JDK = Pattern.compile("jdk-(\\d+):(.+)");

  static boolean isJdk(String source) {
    return JDK.matcher(source).matches();
  }

  public Path folderOf(String source) throws IOException, InterruptedException {
    Matcher jdk = JDK.matcher(source);
    if (jdk.matches() && Integer.parseInt(jdk.group(1)) != Runtime.version().feature()) {
      throw new IOException(source + " needs JAVA_HOME set to a JDK " + jdk.group(1));
    }
    String name = source.replace(':', '_') + (jdk.matches() ? "_" + Runtime.version() : "");
    Path folder = cache.toAbsolutePath().normalize().resolve(name);
    if (!Files.exists(folder)) {
      // A folder under its final name is always complete.
      Path draft = Files.createTempDirectory(Files.createDirectories(cache), "draft");
      if (jdk.matches()) {
        unpack(Path.of(System.getProperty("java.home"), "lib", "src.zip"), jdk.group(2), draft);
      } else {
        unpack(download(source, draft), "", draft);
      }
      Files.move(draft, folder);
    }
    return folder;
  }

  private static Path download(String artifact, Path into)
      throws IOException, InterruptedException {
    Process maven =
        new ProcessBuilder(
                "mvn",
                "-B",
                "-q",
                DEPENDENCY_PLUGIN + ":copy",
                "-Dartifact=" + artifact + ":jar:sources",
                "-DoutputDirectory=" + into.toAbsolutePath())
            .directory(into.toFile())
            .redirectOutput(Redirect.INHERIT)
            .redirectError(Redirect.INHERIT)
            .start();
    if (maven.waitFor() != 0) {
      throw new IOException("cannot download the sources of " + artifact);
    }
    try (Stream<Path> files = Files.list(into)) {
      return files.findFirst().orElseThrow();
    }
  }

  private static void unpack(Path archive, String folder, Path into) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(archive);
        Stream<Path> entries = Files.walk(zip.getPath("/", folder))) {
      for (Path entry : entries.filter(each -> each.toString().endsWith(".java")).toList()) {
        Path copy = into.resolve(zip.getPath("/", folder).relativize(entry).toString());
        Files.createDirectories(copy.getParent());
        Files.copy(entry, copy);
      }
    }
  }
}
