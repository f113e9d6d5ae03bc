package dev.fencelint.framework;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import org.checkerframework.common.basetype.BaseTypeChecker;
import org.checkerframework.common.basetype.BaseTypeVisitor;
import org.jspecify.annotations.Nullable;

/**
 * Checks the members in which an unacquired value can arise. No such value leaves a member except
 * through a declaration, so the others are well typed as they stand.
 */
final class UnacquiredVisitor extends BaseTypeVisitor<UnacquiredTypes> {
  UnacquiredVisitor(BaseTypeChecker checker) {
    super(checker);
  }

  @Override
  protected UnacquiredTypes createTypeFactory() {
    return new UnacquiredTypes(checker);
  }

  @Override
  public void visit(TreePath topLevelClass) {
    for (String reason : atypeFactory.sources.open(topLevelClass.getCompilationUnit())) {
      checker.reportError(topLevelClass.getLeaf(), "not.checked", reason);
    }
    atypeFactory.unacquiredVariables.clear();
    atypeFactory.flowTyped.clear();
    if (Involvement.of(topLevelClass.getLeaf(), atypeFactory)) {
      super.visit(topLevelClass);
    }
  }

  /**
   * The framework's own checks are about nested qualifiers too, which this system has no use for.
   */
  @Override
  public void processClassTree(ClassTree type) {
    for (Tree member : type.getMembers()) {
      if (member instanceof ClassTree) {
        scan(member, null);
      } else if (Involvement.of(member, atypeFactory)) {
        new Scanner().scan(new TreePath(getCurrentPath(), member), null);
      }
    }
  }

  private final class Scanner extends TreePathScanner<@Nullable Void, @Nullable Void> {
    private final Uses uses = new Uses(atypeFactory);
    private final Promises promises = new Promises(atypeFactory, checker);

    /** Operands first, so that one fault is reported once, where it starts. */
    @Override
    public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
      super.scan(tree, null);
      if (tree instanceof ExpressionTree expression && UnacquiredTypes.isValue(tree)) {
        TreePath path = new TreePath(getCurrentPath(), tree);
        atypeFactory.setVisitorTreePath(path);
        uses.fault(path)
            .filter(
                key ->
                    atypeFactory.isUnacquired(expression)
                        && !atypeFactory.isUnreachable(expression))
            .ifPresent(key -> checker.reportError(tree, key, tree));
      }
      return null;
    }

    @Override
    public @Nullable Void visitAnnotation(AnnotationTree constants, @Nullable Void unused) {
      return null;
    }

    @Override
    public @Nullable Void visitMethod(MethodTree method, @Nullable Void unused) {
      promises.check(method);
      return super.visitMethod(method, null);
    }

    @Override
    public @Nullable Void visitLambdaExpression(
        LambdaExpressionTree lambda, @Nullable Void unused) {
      promises.check(lambda);
      return super.visitLambdaExpression(lambda, null);
    }

    @Override
    public @Nullable Void visitMemberReference(
        MemberReferenceTree reference, @Nullable Void unused) {
      promises.check(reference);
      return super.visitMemberReference(reference, null);
    }
  }
}
