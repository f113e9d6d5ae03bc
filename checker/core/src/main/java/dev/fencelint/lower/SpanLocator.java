package dev.fencelint.lower;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import dev.fencelint.ir.Span;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the tree that a span stands for. */
public final class SpanLocator extends TreeScanner<@Nullable Void, TreePath> {
  /** What Lombok puts around a method's own code, with the position of its annotation. */
  private static final Set<Tree.Kind> WRAPPERS =
      Set.of(Tree.Kind.BLOCK, Tree.Kind.TRY, Tree.Kind.SYNCHRONIZED);

  private final SourcePositions positions;
  private final Span span;
  private TreePath innermost;

  private SpanLocator(SourcePositions positions, CompilationUnitTree unit, Span span) {
    this.positions = positions;
    this.span = span;
    this.innermost = new TreePath(unit);
  }

  /** The innermost tree that covers the span. */
  public static TreePath locate(SourcePositions positions, CompilationUnitTree unit, Span span) {
    SpanLocator locator = new SpanLocator(positions, unit, span);
    locator.scan(unit.getTypeDecls(), new TreePath(unit));
    return locator.innermost;
  }

  @Override
  public @Nullable Void scan(@Nullable Tree tree, TreePath parent) {
    if (tree == null) {
      return null;
    }
    CompilationUnitTree unit = parent.getCompilationUnit();
    long start = positions.getStartPosition(unit, tree);
    long end = positions.getEndPosition(unit, tree);
    TreePath path = new TreePath(parent, tree);
    if (start <= span.start() && span.end() <= end) {
      innermost = path;
      tree.accept(this, path);
    } else if (end < 0 || WRAPPERS.contains(tree.getKind())) {
      // A tree that javac made up, such as an implicit class, has no end but may hold real ones.
      tree.accept(this, path);
    }
    return null;
  }
}
