package dev.fencelint.framework;

import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import java.util.stream.IntStream;
import javax.lang.model.element.ExecutableElement;
import org.checkerframework.framework.source.SourceChecker;
import org.checkerframework.javacutil.TreeUtils;

/** Checks that a method, lambda or method reference keeps what its callers are promised. */
final class Promises {
  private final UnacquiredTypes types;
  private final Declared declared;
  private final SourceChecker checker;

  Promises(UnacquiredTypes types, SourceChecker checker) {
    this.types = types;
    this.declared = types.declared;
    this.checker = checker;
  }

  void check(MethodTree tree) {
    ExecutableElement method = TreeUtils.elementFromDeclaration(tree);
    checkFence(tree, tree, method);
    if (declared.returnsUnacquired(method)) {
      declared.overriddenBy(method).stream()
          .filter(other -> !declared.returnsUnacquired(other))
          .findFirst()
          .ifPresent(other -> checker.reportError(tree, "weaker.override", other.getSimpleName()));
    }
  }

  void check(LambdaExpressionTree lambda) {
    checkFence(lambda, lambda.getBody(), declared.implementedBy(lambda));
  }

  void check(MemberReferenceTree reference) {
    ExecutableElement function = declared.implementedBy(reference);
    ExecutableElement target = TreeUtils.elementFromUse(reference);
    // An unbound reference takes its receiver from the first argument.
    int shift = function.getParameters().size() - target.getParameters().size();
    boolean follows =
        IntStream.range(0, function.getParameters().size())
            .anyMatch(
                index ->
                    declared.takesUnacquired(function, index)
                        && !declared.takesUnacquired(target, index - shift));
    boolean leaks =
        types.sources.isSource(reference)
            && UnacquiredTypes.canLeadToState(function.getReturnType())
            && !declared.returnsUnacquired(function);
    if (follows || leaks) {
      checker.reportError(reference, "weaker.override", function.getSimpleName());
    } else if (declared.isFence(function) && !types.sources.isFence(target)) {
      checker.reportError(reference, "missing.fence", function.getSimpleName());
    }
  }

  private void checkFence(Tree declaration, Tree code, ExecutableElement method) {
    if (declared.isFence(method)
        && types.getRegularExitStore(code) instanceof Locals end
        && !end.isFenced()) {
      checker.reportError(declaration, "missing.fence", method.getSimpleName());
    }
  }
}
