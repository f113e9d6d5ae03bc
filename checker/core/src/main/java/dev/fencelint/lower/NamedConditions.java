package dev.fencelint.lower;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import dev.fencelint.ir.TypeRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Name;
import org.jspecify.annotations.Nullable;

/**
 * Booleans that only name the condition of the next statement. Each is lowered where it is tested,
 * so that the branches lead straight from its operands, as if it had no name.
 */
final class NamedConditions {
  private final MethodLowering m;
  private final Map<Tree, TreePath> byUse = new HashMap<>();

  NamedConditions(MethodLowering m) {
    this.m = m;
  }

  /** Takes over the first of some statements, if it declares such a boolean. */
  boolean defers(TreePath block, List<? extends StatementTree> statements) {
    if (statements.size() < 2
        || !(statements.get(0) instanceof VariableTree local)
        || local.getInitializer() == null
        || Statements.isJustRead(local.getInitializer())) {
      return false;
    }
    StatementTree next = statements.get(1);
    Tree condition =
        next instanceof IfTree choice
            ? choice.getCondition()
            : next instanceof ReturnTree end && m.flow.method().result().equals(TypeRef.BOOLEAN)
                ? end.getExpression()
                : null;
    TreePath initializer = new TreePath(new TreePath(block, local), local.getInitializer());
    if (condition != null
        && firstTested(condition) instanceof IdentifierTree use
        && use.getName().equals(local.getName())
        && uses(local.getName(), statements) == 1) {
      byUse.put(use, initializer);
      return true;
    }
    return false;
  }

  /** The condition that an identifier stands for. */
  Optional<TreePath> behind(Tree use) {
    return Optional.ofNullable(byUse.get(use));
  }

  private static Tree firstTested(Tree condition) {
    return switch (condition.getKind()) {
      case PARENTHESIZED -> firstTested(((ParenthesizedTree) condition).getExpression());
      case LOGICAL_COMPLEMENT -> firstTested(((UnaryTree) condition).getExpression());
      case CONDITIONAL_AND, CONDITIONAL_OR ->
          firstTested(((BinaryTree) condition).getLeftOperand());
      default -> condition;
    };
  }

  private static int uses(Name name, List<? extends StatementTree> statements) {
    List<Tree> found = new ArrayList<>();
    new TreeScanner<@Nullable Void, @Nullable Void>() {
      @Override
      public @Nullable Void visitIdentifier(IdentifierTree identifier, @Nullable Void unused) {
        if (identifier.getName().equals(name)) {
          found.add(identifier);
        }
        return null;
      }
    }.scan(statements, null);
    return found.size();
  }
}
