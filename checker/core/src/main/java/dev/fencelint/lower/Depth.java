package dev.fencelint.lower;

import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import org.jspecify.annotations.Nullable;

/** Measures a tree before javac attributes it, in time that grows with the square of its depth. */
final class Depth extends TreeScanner<@Nullable Void, @Nullable Void> {
  /** Each operator, call or {@code else if} of a chain is one level, with no bracket to show it. */
  static final int LIMIT = 10_000;

  private int depth;
  private boolean pastLimit;

  private Depth() {}

  static boolean isPastLimit(Tree tree) {
    Depth depth = new Depth();
    depth.scan(tree, null);
    return depth.pastLimit;
  }

  @Override
  public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
    if (tree != null && !pastLimit) {
      pastLimit = ++depth > LIMIT;
      tree.accept(this, null);
      depth--;
    }
    return null;
  }
}
