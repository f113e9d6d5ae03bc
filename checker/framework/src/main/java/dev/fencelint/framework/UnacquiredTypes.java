package dev.fencelint.framework;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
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
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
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
import org.checkerframework.javacutil.ElementUtils;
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

  /** The parameters and pattern variables that take their type from their value, as locals do. */
  final Set<Element> flowTyped = new HashSet<>();

  UnacquiredTypes(BaseTypeChecker checker) {
    super(checker);
    postInit();
  }

  boolean isUnacquired(ExpressionTree tree) {
    return canLeadToState(TreeUtils.typeOf(tree))
        && getAnnotatedType(tree).hasAnnotation(unacquired);
  }

  /** javac counts types, annotations and the names of methods and packages among expressions. */
  static boolean isValue(Tree tree) {
    if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree) {
      return TreeUtils.elementFromTree(tree) instanceof VariableElement;
    }
    return switch (tree.getKind()) {
      case ANNOTATED_TYPE,
          ARRAY_TYPE,
          INTERSECTION_TYPE,
          PARAMETERIZED_TYPE,
          PRIMITIVE_TYPE,
          UNION_TYPE,
          EXTENDS_WILDCARD,
          SUPER_WILDCARD,
          UNBOUNDED_WILDCARD,
          ANNOTATION,
          TYPE_ANNOTATION ->
          false;
      default -> true;
    };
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
    if (tree instanceof ExpressionTree expression && isValue(tree)) {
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
    if (unacquiredVariables.contains(element) || flowTyped.contains(element)) {
      type.replaceAnnotation(unacquired);
    }
  }

  /** The annotated JDK says nothing of these qualifiers, and is slow to read. */
  @Override
  protected void parseAnnotationFiles() {}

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
              && operands(call).anyMatch(this::isUnacquired);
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

  private static Stream<ExpressionTree> operands(MethodInvocationTree call) {
    ExecutableElement method = TreeUtils.elementFromUse(call);
    // Of the transparent methods that have a receiver, only unboxing gives it back.
    boolean unboxes =
        !ElementUtils.isStatic(method) && method.getReturnType().getKind().isPrimitive();
    return unboxes
        ? Stream.ofNullable(TreeUtils.getReceiverTree(call))
        : call.getArguments().stream().map(ExpressionTree.class::cast);
  }
}
