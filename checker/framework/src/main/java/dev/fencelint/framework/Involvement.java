package dev.fencelint.framework;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import dev.fencelint.link.Contract;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import org.checkerframework.javacutil.TreeUtils;
import org.jspecify.annotations.Nullable;

/** Finds whether a piece of code has any value or promise that the type system must check. */
final class Involvement extends TreeScanner<@Nullable Void, @Nullable Void> {
  private final UnacquiredTypes types;
  private boolean found;

  private Involvement(UnacquiredTypes types) {
    this.types = types;
  }

  /** Also tells the type factory which of the code's variables start out unacquired. */
  static boolean of(Tree code, UnacquiredTypes types) {
    Involvement scanner = new Involvement(types);
    scanner.scan(code, null);
    return scanner.found;
  }

  @Override
  public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
    if (tree instanceof MethodTree method) {
      declares(TreeUtils.elementFromDeclaration(method), method.getParameters());
      found |= Declared.isOn(TreeUtils.elementFromDeclaration(method), Contract.UNACQUIRED);
    } else if (tree instanceof LambdaExpressionTree lambda) {
      declares(types.declared.implementedBy(lambda), lambda.getParameters());
    } else if (tree instanceof MemberReferenceTree reference) {
      ExecutableElement function = types.declared.implementedBy(reference);
      found |=
          types.sources.isSource(reference)
              || types.declared.isFence(function)
              || IntStream.range(0, function.getParameters().size())
                  .anyMatch(index -> types.declared.takesUnacquired(function, index));
    } else if (tree instanceof EnhancedForLoopTree loop && types.sources.isSource(loop)) {
      startsUnacquired(loop.getVariable());
    } else if (tree instanceof AssignmentTree assignment) {
      noteAssigned(assignment.getVariable());
    } else if (tree instanceof CompoundAssignmentTree assignment) {
      noteAssigned(assignment.getVariable());
    } else if (tree instanceof InstanceOfTree test
        && test.getPattern() instanceof BindingPatternTree binding) {
      types.flowTyped.add(TreeUtils.elementFromDeclaration(binding.getVariable()));
    } else if (tree != null) {
      found |= types.sources.isSource(tree);
    }
    return super.scan(tree, null);
  }

  private void declares(ExecutableElement method, List<? extends VariableTree> parameters) {
    found |= types.declared.isFence(method);
    for (int index = 0; index < parameters.size(); index++) {
      if (types.declared.takesUnacquired(method, index)) {
        startsUnacquired(parameters.get(index));
      }
    }
  }

  private void startsUnacquired(VariableTree variable) {
    found = true;
    types.unacquiredVariables.add(TreeUtils.elementFromDeclaration(variable));
  }

  private void noteAssigned(ExpressionTree target) {
    if (TreeUtils.withoutParens(target) instanceof IdentifierTree name
        && TreeUtils.elementFromUse(name) instanceof VariableElement variable
        && Set.of(ElementKind.PARAMETER, ElementKind.BINDING_VARIABLE)
            .contains(variable.getKind())) {
      types.flowTyped.add(variable);
    }
  }
}
