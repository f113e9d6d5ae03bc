package dev.fencelint.rewrite;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import dev.fencelint.ir.Span;
import dev.fencelint.lower.SpanLocator;
import dev.fencelint.report.Fix.Edit;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** One file's text and trees, and the way from each to the other. */
final class SourceText {
  private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");

  private final Trees trees;
  private final CompilationUnitTree unit;
  private final URI file;
  private final String text;
  private List<TreePath> all = List.of();

  SourceText(Trees trees, CompilationUnitTree unit, String text) {
    this.trees = trees;
    this.unit = unit;
    this.file = unit.getSourceFile().toUri();
    this.text = text;
  }

  CompilationUnitTree unit() {
    return unit;
  }

  String text() {
    return text;
  }

  /** Every tree of the file. */
  List<TreePath> trees() {
    if (all.isEmpty()) {
      all = descendants(new TreePath(unit));
    }
    return all;
  }

  /** The innermost tree around a span of this file. */
  Optional<TreePath> around(Span span) {
    return span.file().equals(file) && span.start() < span.end() && span.end() <= text.length()
        ? Optional.of(SpanLocator.locate(trees.getSourcePositions(), unit, span))
        : Optional.empty();
  }

  /** The tree that has just this span. */
  Optional<TreePath> at(Span span) {
    return around(span)
        .filter(path -> start(path.getLeaf()) == span.start() && end(path.getLeaf()) == span.end());
  }

  Optional<TreePath> declarationOf(@Nullable Element element) {
    return Optional.ofNullable(element)
        .map(trees::getPath)
        .filter(path -> path.getCompilationUnit().equals(unit) && isWritten(path.getLeaf()));
  }

  @Nullable Element element(TreePath path) {
    return trees.getElement(path);
  }

  @Nullable TypeMirror type(TreePath path) {
    return trees.getTypeMirror(path);
  }

  /** False for a tree that javac or an annotation processor made up. */
  boolean isWritten(Tree tree) {
    return 0 <= start(tree) && start(tree) < end(tree) && end(tree) <= text.length();
  }

  int start(Tree tree) {
    return (int) trees.getSourcePositions().getStartPosition(unit, tree);
  }

  int end(Tree tree) {
    return (int) trees.getSourcePositions().getEndPosition(unit, tree);
  }

  Span span(Tree tree) {
    return new Span(
        file, start(tree), end(tree), (int) unit.getLineMap().getLineNumber(start(tree)));
  }

  String of(Tree tree) {
    return text.substring(start(tree), end(tree));
  }

  boolean covers(Tree tree, Span span) {
    return span.file().equals(file) && start(tree) <= span.start() && span.end() <= end(tree);
  }

  /** The text of a line up to an offset. */
  String lineBefore(int offset) {
    int start = Math.max(text.lastIndexOf('\n', offset - 1), text.lastIndexOf('\r', offset - 1));
    return text.substring(start + 1, offset);
  }

  /** The text of a line from an offset, without its end. */
  String lineAfter(int offset) {
    Matcher end = LINE_END.matcher(text);
    return text.substring(offset, end.find(offset) ? end.start() : text.length());
  }

  /** The line ending in use at an offset. */
  String lineEnd(int offset) {
    Matcher end = LINE_END.matcher(text);
    return end.find(offset) || end.find(0) ? end.group() : "\n";
  }

  Edit insert(int offset, String inserted) {
    return replace(offset, offset, inserted);
  }

  Edit replace(Tree tree, String replacement) {
    return replace(start(tree), end(tree), replacement);
  }

  Edit replace(int start, int end, String replacement) {
    return new Edit(file, start, end, replacement);
  }

  /** A tree and all that it holds. */
  static List<TreePath> descendants(TreePath root) {
    List<TreePath> found = new ArrayList<>(List.of(root));
    new TreePathScanner<@Nullable Void, @Nullable Void>() {
      @Override
      public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
        if (tree != null) {
          found.add(new TreePath(getCurrentPath(), tree));
        }
        return super.scan(tree, null);
      }
    }.scan(root, null);
    return found;
  }

  /** An expression without its parentheses. */
  static TreePath bare(TreePath path) {
    return path.getLeaf() instanceof ParenthesizedTree it
        ? bare(new TreePath(path, it.getExpression()))
        : path;
  }

  static boolean isName(Tree tree) {
    return tree instanceof IdentifierTree || tree instanceof MemberSelectTree;
  }

  /** javac takes these for fields. */
  static boolean isKeyword(Element variable) {
    return variable.getSimpleName().toString().matches("this|super|class");
  }

  static Tree parent(TreePath path) {
    return path.getParentPath().getLeaf();
  }
}
