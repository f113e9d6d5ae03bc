package dev.fencelint.index;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.CompilationUnitTree;
import dev.fencelint.Sources;
import dev.fencelint.analysis.Analysis;
import dev.fencelint.analysis.Thoroughness;
import dev.fencelint.facts.Variable;
import dev.fencelint.ir.TypeRef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A variable's accesses come from every file that can reach it, whichever file is asked first. */
final class AccessIndexTest {
  private static final Map<String, String> FILES =
      Map.of(
          "Box", "class Box { int value; int get() { return value; } }",
          "Heir", "class Heir extends Box {}",
          "Shelf", "class Shelf { static java.util.List<Box> all; }",
          "Direct", "class Direct { void set(Box box) { box.value = 1; } }",
          "ByHeir", "class ByHeir { void set(Heir heir) { heir.value = 2; } }",
          "BySupplier", "class BySupplier { void set() { Shelf.all.get(0).value = 3; } }",
          "Namesake", "class Namesake { int value; Box other; void set() { value = 4; } }");

  @TempDir Path folder;

  @Test
  void everyFileSeesTheSameWriters() throws IOException {
    for (Map.Entry<String, String> file : FILES.entrySet()) {
      Files.writeString(folder.resolve(file.getKey() + ".java"), "package p; " + file.getValue());
    }
    try (Sources sources = new Sources(folder)) {
      Analysis analysis = new Analysis(sources.program, Thoroughness.GATED);
      for (CompilationUnitTree tree : sources.trees) {
        AccessIndex index = analysis.of(sources.program.lower(tree)).index();
        Variable value =
            new Variable.Field(sources.program.field(new TypeRef("p.Box"), "value").orElseThrow());

        assertThat(index.writers(value).map(store -> store.method().method().owner().simpleName()))
            .as(tree.getSourceFile().getName())
            .containsExactlyInAnyOrder("Direct", "ByHeir", "BySupplier");
      }
    }
  }
}
