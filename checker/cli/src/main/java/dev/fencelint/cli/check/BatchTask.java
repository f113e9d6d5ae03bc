package dev.fencelint.cli.check;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.plugin.FileChecker;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The javac task of one batch, which the first thread to need it starts and the others share. */
final class BatchTask {
  @FunctionalInterface
  interface Parser {
    TolerantJavac parse() throws IOException;
  }

  private final Batches.Batch batch;
  private final Configuration configuration;
  private final Parser parser;
  private @Nullable TolerantJavac javac;
  private @Nullable FileChecker first;

  BatchTask(Batches.Batch batch, Configuration configuration, Parser parser) {
    this.batch = batch;
    this.configuration = configuration;
    this.parser = parser;
  }

  Batches.Batch batch() {
    return batch;
  }

  /** A checker for the calling thread alone. */
  synchronized FileChecker newChecker() throws IOException {
    if (first != null) {
      return first.forAnotherThread();
    }
    javac = parser.parse();
    JavacTask task = javac.enter();
    first = new FileChecker(task, javac.units(), configuration.of(batch.checked().get(0)));
    return first;
  }

  /** As {@link TolerantJavac#crashes}, once there is a checker. */
  synchronized List<Results.BrokenFile> crashes() {
    return Objects.requireNonNull(javac).crashes();
  }

  synchronized CompilationUnitTree unit(SourceFile file) {
    return Objects.requireNonNull(javac).unit(file);
  }

  /** Lets go of the trees, once no thread uses them. */
  synchronized void close() throws IOException {
    if (javac != null) {
      javac.close();
    }
    javac = null;
    first = null;
  }
}
