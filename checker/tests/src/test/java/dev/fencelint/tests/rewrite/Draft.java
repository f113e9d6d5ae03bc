package dev.fencelint.tests.rewrite;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeMirror;

/**
 * One attributed file that is being edited. Each character of the original has a slot for the text
 * that now stands there, so edits nest as long as inner trees are edited first.
 */
final class Draft {
  private final CompilationUnitTree unit;
  private final Trees trees;
  private final Random random;
  private final List<Text> slots = new ArrayList<>();
  private int names;

  Draft(CompilationUnitTree unit, Trees trees, Random random) throws IOException {
    this.unit = unit;
    this.trees = trees;
    this.random = random;
    CharSequence source = unit.getSourceFile().getCharContent(true);
    for (int at = 0; at < source.length(); at++) {
      slots.add(Text.of(String.valueOf(source.charAt(at)), lineAt(at)));
    }
  }

  /** The trees that the file spells out, each after those inside it. */
  List<TreePath> paths() {
    return paths(new TreePath(unit));
  }

  List<TreePath> paths(TreePath root) {
    List<TreePath> paths = new ArrayList<>();
    new TreePathScanner<Void, Void>() {
      @Override
      public Void scan(Tree tree, Void unused) {
        if (tree != null && isWritten(tree)) {
          super.scan(tree, null);
          paths.add(new TreePath(getCurrentPath(), tree));
        }
        return null;
      }
    }.scan(root, null);
    paths.add(root);
    return paths;
  }

  /** False for what javac made up, such as a default constructor. */
  boolean isWritten(Tree tree) {
    return start(tree) >= 0 && end(tree) > start(tree);
  }

  Random random() {
    return random;
  }

  /** Whether to edit one more of the places that could be edited. */
  boolean picks() {
    return random.nextBoolean();
  }

  String freshName() {
    return "added" + names++;
  }

  Element element(TreePath path) {
    return trees.getElement(path);
  }

  /** The type of a tree as source, if it can be written down. */
  Optional<String> type(TreePath path) {
    TypeMirror type = trees.getTypeMirror(path);
    return Optional.ofNullable(type)
        .map(TypeMirror::toString)
        .map(name -> name.replace("...", "[]"))
        .filter(name -> !name.matches("<.*|.*(capture#|<anonymous|[&@]).*"));
  }

  int line(Tree tree) {
    return lineAt(start(tree));
  }

  int lastLine(Tree tree) {
    return lineAt(end(tree) - 1);
  }

  /** Removes the tree's present text, and returns it. */
  Text take(Tree tree) {
    List<Text> range = slots.subList(start(tree), end(tree));
    Text text = Text.join(range);
    Collections.fill(range, Text.EMPTY);
    return text;
  }

  void replace(Tree tree, Text text) {
    take(tree);
    slots.set(start(tree), text);
  }

  /** Replaces a tree with a {@link Text#template} that stands for the tree's first line. */
  void replace(Tree tree, String template, Text... parts) {
    replace(tree, Text.template(line(tree), template, parts));
  }

  void append(Tree tree, Text text) {
    slots.set(end(tree) - 1, Text.join(List.of(slots.get(end(tree) - 1), text)));
  }

  Text text() {
    return Text.join(slots);
  }

  private int start(Tree tree) {
    return (int) trees.getSourcePositions().getStartPosition(unit, tree);
  }

  private int end(Tree tree) {
    return (int) trees.getSourcePositions().getEndPosition(unit, tree);
  }

  private int lineAt(int offset) {
    return (int) unit.getLineMap().getLineNumber(offset);
  }
}
