package dev.fencelint.cli.check;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import dev.fencelint.cli.source.SourceFile;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;

/** A file's trees as they are written, with none of the members that javac adds later. */
public record Syntax(SourceFile file, CompilationUnitTree unit, SourcePositions positions) {
  public static Syntax of(SourceFile file) throws IOException {
    try (TolerantJavac javac =
        new TolerantJavac(
            List.of(file), Optional.empty(), List.of(), SourcePath.EMPTY, OptionalInt.empty())) {
      return new Syntax(file, javac.unit(file), javac.positions());
    }
  }

  /** Empty for the unnamed package. */
  public String packageName() {
    return Objects.toString(unit.getPackageName(), "");
  }

  /** Whether the file is checked as part of a module of the running JDK. */
  public boolean isInJdk() {
    return new JdkModules().owning(packageName()).isPresent();
  }

  /** Negative for a tree that is only implied. */
  public int start(Tree tree) {
    return (int) positions.getStartPosition(unit, tree);
  }

  /** Negative for a tree that is only implied. */
  public int end(Tree tree) {
    return (int) positions.getEndPosition(unit, tree);
  }
}
