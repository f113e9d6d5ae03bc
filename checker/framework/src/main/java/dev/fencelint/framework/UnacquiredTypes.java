package dev.fencelint.framework;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import java.lang.annotation.Annotation;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.checkerframework.common.basetype.BaseAnnotatedTypeFactory;
import org.checkerframework.common.basetype.BaseTypeChecker;
import org.checkerframework.framework.flow.CFAbstractAnalysis;
import org.checkerframework.framework.flow.CFAnalysis;
import org.checkerframework.framework.flow.CFStore;
import org.checkerframework.framework.flow.CFTransfer;
import org.checkerframework.framework.flow.CFValue;
import org.checkerframework.framework.type.AnnotatedTypeMirror;
import org.checkerframework.javacutil.AnnotationBuilder;
import org.checkerframework.javacutil.TreeUtils;
import org.checkerframework.javacutil.TypesUtils;

/** Gives each expression its type. Only the outermost qualifier of a type means anything. */
final class UnacquiredTypes extends BaseAnnotatedTypeFactory {
  final AnnotationMirror acquired = AnnotationBuilder.fromClass(elements, Acquired.class);
  final AnnotationMirror unacquired = AnnotationBuilder.fromClass(elements, MaybeUnacquired.class);
  final Declared declared = new Declared(processingEnv);
  final Sources sources = new Sources(processingEnv, declared);

  /** The parameters and for-each variables that start out unacquired. */
  final Set<Element> unacquiredVariables = new HashSet<>();

  UnacquiredTypes(BaseTypeChecker checker) {
    super(checker);
    postInit();
  }

  boolean isUnacquired(ExpressionTree tree) {
    return canLeadToState(TreeUtils.typeOf(tree))
        && getAnnotatedType(tree).hasAnnotation(unacquired);
  }

  /** A number can, as an index or an address. */
  static boolean canLeadToState(TypeMirror type) {
    return switch (type.getKind()) {
      case BOOLEAN, VOID, NULL, NONE, PACKAGE, EXECUTABLE -> false;
      default -> !TypesUtils.isString(type) && !TypesUtils.isBooleanType(type);
    };
  }

  @Override
  protected Set<Class<? extends Annotation>> createSupportedTypeQualifiers() {
    return new LinkedHashSet<>(List.of(MaybeUnacquired.class, Acquired.class));
  }

  @Override
  protected CFAnalysis createFlowAnalysis() {
    return new CFAnalysis(checker, this) {
      @Override
      public CFStore createEmptyStore(boolean sequentialSemantics) {
        return new Locals(this, sequentialSemantics);
      }

      @Override
      public CFStore createCopiedStore(CFStore original) {
        return new Locals((Locals) original);
      }
    };
  }

  @Override
  public CFTransfer createFlowTransferFunction(
      CFAbstractAnalysis<CFValue, CFStore, CFTransfer> flow) {
    return new Refinement(flow, this);
  }

  @Override
  protected void addComputedTypeAnnotations(Tree tree, AnnotatedTypeMirror type, boolean useFlow) {
    super.addComputedTypeAnnotations(tree, type, useFlow);
    if (tree instanceof ExpressionTree expression && TreeUtils.isExpressionTree(tree)) {
      TypeKind kind = type.getKind();
      if (kind.isPrimitive()
          || Set.of(TypeKind.DECLARED, TypeKind.ARRAY, TypeKind.TYPEVAR, TypeKind.INTERSECTION)
              .contains(kind)) {
        fixedType(expression).ifPresent(type::replaceAnnotation);
      }
    }
  }

  @Override
  public void addComputedTypeAnnotations(Element element, AnnotatedTypeMirror type) {
    super.addComputedTypeAnnotations(element, type);
    if (unacquiredVariables.contains(element)) {
      type.replaceAnnotation(unacquired);
    }
  }

  /** Writes no qualifier into class files. */
  @Override
  public void postProcessClassTree(ClassTree tree) {}

  /** Empty where the type comes from the flow of values. */
  private Optional<AnnotationMirror> fixedType(ExpressionTree tree) {
    if (!canLeadToState(TreeUtils.typeOf(tree))) {
      return Optional.of(acquired);
    } else if (sources.isSource(tree)) {
      return Optional.of(unacquired);
    } else if (tree instanceof MethodInvocationTree call) {
      boolean passesOn =
          sources.isTransparent(TreeUtils.elementFromUse(call))
              && call.getArguments().stream().anyMatch(this::isUnacquired);
      return Optional.of(passesOn ? unacquired : acquired);
    }
    boolean fresh =
        tree instanceof NewClassTree
            || tree instanceof NewArrayTree
            || tree instanceof LambdaExpressionTree
            || tree instanceof MemberReferenceTree;
    return fresh || tree instanceof ArrayAccessTree || TreeUtils.isFieldAccess(tree)
        ? Optional.of(acquired)
        : Optional.empty();
  }
}
