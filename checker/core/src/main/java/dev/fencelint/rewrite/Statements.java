package dev.fencelint.rewrite;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.TreePath;
import dev.fencelint.report.Fix.Edit;
import java.util.List;
import java.util.Optional;

/** Adds and removes statements, in the layout of those around them. */
final class Statements {
  private final SourceText source;

  Statements(SourceText source) {
    this.source = source;
  }

  /** The innermost statement around a tree that is one of a list, or could be put in braces. */
  Optional<TreePath> around(TreePath tree) {
    for (TreePath path = tree; path.getParentPath() != null; path = path.getParentPath()) {
      Tree leaf = path.getLeaf();
      if (leaf instanceof LambdaExpressionTree || leaf instanceof ClassTree) {
        break;
      } else if (leaf instanceof StatementTree && (isInList(path) || isBody(path))) {
        return Optional.of(path).filter(any -> source.isWritten(leaf) && !callsConstructor(leaf));
      }
    }
    return Optional.empty();
  }

  static boolean isInList(TreePath path) {
    return siblings(path).contains(path.getLeaf());
  }

  /** The statements of the block or case that is a tree's parent. */
  static List<? extends StatementTree> siblings(TreePath path) {
    Tree parent = SourceText.parent(path);
    if (parent instanceof CaseTree group && group.getCaseKind() == CaseTree.CaseKind.STATEMENT) {
      return group.getStatements();
    }
    return parent instanceof BlockTree block ? block.getStatements() : List.of();
  }

  List<Edit> before(TreePath statement, String code) {
    int start = source.start(statement.getLeaf());
    if (!isInList(statement)) {
      return braced(statement, code, "");
    }
    String indent = source.lineBefore(start);
    return List.of(
        source.insert(start, code + (indent.isBlank() ? source.lineEnd(start) + indent : " ")));
  }

  /** Braces around a body of several lines, as after an {@code else}, would need it indented. */
  boolean isEasyToPrecede(TreePath statement) {
    Tree leaf = statement.getLeaf();
    return isInList(statement)
        || source.lineBefore(source.start(leaf)).isBlank()
        || source.of(leaf).lines().count() == 1;
  }

  /** Whether control always goes on after a statement, exceptions aside. */
  boolean isSimple(TreePath statement) {
    Tree leaf = statement.getLeaf();
    // The first of several declarators ends in a comma.
    return (leaf instanceof ExpressionStatementTree || leaf instanceof VariableTree)
        && source.of(leaf).endsWith(";");
  }

  List<Edit> after(TreePath statement, String code) {
    Tree leaf = statement.getLeaf();
    if (!isInList(statement)) {
      return braced(statement, "", code);
    }
    int end = source.end(leaf);
    String indent = source.lineBefore(source.start(leaf));
    String rest = source.lineAfter(end);
    return List.of(
        indent.isBlank() && endsLine(rest)
            ? source.insert(end + rest.length(), source.lineEnd(end) + indent + code)
            : source.insert(end, " " + code));
  }

  /** Takes its line too, if nothing else is on it. */
  Edit remove(Tree statement) {
    return remove(source.start(statement), source.end(statement));
  }

  Edit remove(int start, int end) {
    String indent = source.lineBefore(start);
    String rest = source.lineAfter(end);
    if (indent.isBlank() && rest.isBlank()) {
      int next = end + rest.length() + source.lineEnd(end).length();
      return source.replace(start - indent.length(), next, "");
    }
    return source.replace(start, end + rest.length() - rest.stripLeading().length(), "");
  }

  /**
   * A body on a line of its own gets a line for each statement; any other stays on its line. It is
   * one edit, since the closing braces of nested bodies would count as the same one.
   */
  private List<Edit> braced(TreePath body, String before, String after) {
    int start = source.start(body.getLeaf());
    int end = source.end(body.getLeaf());
    String indent = source.lineBefore(start);
    int header = source.text().substring(0, start).stripTrailing().length();
    String rest = source.lineAfter(end);
    if (!indent.isBlank() || source.lineBefore(header).contains("//") || !endsLine(rest)) {
      String code = String.join(" ", before, source.of(body.getLeaf()), after).strip();
      return List.of(source.replace(start, end, "{ " + code + " }"));
    }
    String lineEnd = source.lineEnd(header);
    String owner = source.lineBefore(source.start(SourceText.parent(body)));
    String outdent = owner.substring(0, owner.length() - owner.stripLeading().length());
    String code =
        (before.isEmpty() ? "" : lineEnd + indent + before)
            + source.text().substring(header, end + rest.length())
            + (after.isEmpty() ? "" : lineEnd + indent + after);
    return List.of(
        source.replace(header, end + rest.length(), " {" + code + lineEnd + outdent + "}"));
  }

  /** Whether the rest of a line holds no code, and opens no comment that goes on below. */
  static boolean endsLine(String rest) {
    return rest.isBlank() || rest.strip().startsWith("//");
  }

  private static boolean isBody(TreePath path) {
    Tree parent = SourceText.parent(path);
    Tree leaf = path.getLeaf();
    return parent instanceof IfTree
        || parent instanceof WhileLoopTree
        || parent instanceof DoWhileLoopTree
        || (parent instanceof ForLoopTree loop && loop.getStatement().equals(leaf))
        || (parent instanceof EnhancedForLoopTree each && each.getStatement().equals(leaf));
  }

  private static boolean callsConstructor(Tree statement) {
    return statement instanceof ExpressionStatementTree alone
        && alone.getExpression() instanceof MethodInvocationTree call
        && call.getMethodSelect().toString().matches("(?s)this|(.*\\.)?super");
  }
}
