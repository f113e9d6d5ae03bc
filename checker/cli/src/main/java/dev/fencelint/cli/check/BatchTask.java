package dev.fencelint.cli.check;

import com.sun.source.tree.CompilationUnitTree;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.plugin.FileChecker;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The javac task of one batch, which the first thread to need it starts and the others share. */
final class BatchTask {
  @FunctionalInterface
  interface Parser {
    TolerantJavac parse() throws IOException;
  }

  /** javac is not written for code this broken, and the other batches may still be fine. */
  static final class JavacFailure extends Exception {
    private static final long serialVersionUID = 1;

    JavacFailure(Throwable crash) {
      super(crash.toString().lines().findFirst().orElseThrow(), crash);
    }
  }

  private final Batches.Batch batch;
  private final Configuration configuration;
  private final Parser parser;
  private @Nullable TolerantJavac javac;
  private @Nullable FileChecker first;
  private @Nullable JavacFailure failure;

  BatchTask(Batches.Batch batch, Configuration configuration, Parser parser) {
    this.batch = batch;
    this.configuration = configuration;
    this.parser = parser;
  }

  Batches.Batch batch() {
    return batch;
  }

  /** A checker for the calling thread alone. */
  synchronized FileChecker newChecker() throws IOException, JavacFailure {
    if (failure != null) {
      throw failure;
    } else if (first != null) {
      return first.forAnotherThread();
    }
    javac = parser.parse();
    try {
      first = new FileChecker(javac.enter(), configuration.of(batch.checked().get(0)));
      return first;
    } catch (RuntimeException | AssertionError crash) {
      failure = new JavacFailure(crash);
      throw failure;
    }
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
