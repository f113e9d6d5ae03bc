package dev.fencelint.framework;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.contracts.FenceCalls;
import dev.fencelint.contracts.PublishedLoads;
import dev.fencelint.engine.Engine;
import dev.fencelint.index.FileFacts;
import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.FenceKind;
import dev.fencelint.ir.Span;
import dev.fencelint.lower.AccessModes;
import dev.fencelint.plugin.FileChecker;
import java.net.URI;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import org.checkerframework.javacutil.ElementUtils;
import org.checkerframework.javacutil.TreeUtils;
import org.checkerframework.javacutil.TypesUtils;
import org.jspecify.annotations.Nullable;

/** Tells where unacquired values come from, and which calls are fences, in the file in hand. */
final class Sources {
  private record Range(long start, long end) {}

  private final AccessModes table = new AccessModes();
  private final Declared declared;
  private final Engine engine;
  private final SourcePositions positions;
  private @Nullable CompilationUnitTree unit;
  private Set<Range> loadingCalls = Set.of();
  private Set<Range> loadedElements = Set.of();
  private Set<Range> exempt = Set.of();
  private Set<Range> fenceCalls = Set.of();

  Sources(ProcessingEnvironment environment, Declared declared) {
    this.declared = declared;
    this.positions = Trees.instance(environment).getSourcePositions();
    this.engine = FileChecker.engineFor(JavacTask.instance(environment));
  }

  /**
   * Turns to a file, unless it is in hand, and returns the reasons why parts of it stay unknown.
   */
  List<String> open(CompilationUnitTree file) {
    if (file.equals(unit)) {
      return List.of();
    }
    unit = file;
    Optional<FileFacts> facts = engine.analyse(file).map(FileAnalysis::file);
    PublishedLoads loads = facts.map(PublishedLoads::in).orElse(PublishedLoads.NONE);
    loadingCalls = ranges(loads.calls(), file);
    loadedElements = ranges(loads.elements(), file);
    exempt = ranges(loads.exempt(), file);
    fenceCalls = ranges(facts.map(FenceCalls::in).orElse(Set.of()), file);
    return facts
        .map(
            known ->
                known.failures().stream()
                    .map(each -> each.method().title() + ": " + each.reason())
                    .toList())
        .orElse(List.of("the analysis of this file failed"));
  }

  /** Whether an expression gives an unacquired value, whatever its operands are. */
  boolean isSource(Tree tree) {
    if (tree instanceof MethodInvocationTree call) {
      ExecutableElement method = TreeUtils.elementFromUse(call);
      ExpressionTree receiver = TreeUtils.getReceiverTree(call);
      return declared.returnsUnacquired(method)
          || isRelaxedExchange(method)
          || (!exempt.contains(range(tree))
              && (loadingCalls.contains(range(tree)) || readsPublished(method, receiver)));
    } else if (tree instanceof ArrayAccessTree element) {
      return !exempt.contains(range(tree))
          && (loadedElements.contains(range(tree))
              || Declared.namesPublished(element.getExpression()));
    }
    return (tree instanceof IdentifierTree || tree instanceof MemberSelectTree)
        && Declared.namesPublished((ExpressionTree) tree)
        && Collections.disjoint(
            TreeUtils.elementFromUse((ExpressionTree) tree).getModifiers(),
            Set.of(Modifier.FINAL, Modifier.VOLATILE))
        && !exempt.contains(range(tree));
  }

  /** Whether a for-each loop's variable is unacquired. */
  boolean isSource(EnhancedForLoopTree loop) {
    ExpressionTree items = loop.getExpression();
    return TreeUtils.typeOf(items).getKind() == TypeKind.ARRAY
        && !exempt.contains(range(items))
        && (loadedElements.contains(range(items)) || Declared.namesPublished(items));
  }

  /** Whether calling a method reference gives an unacquired value. */
  boolean isSource(MemberReferenceTree reference) {
    ExecutableElement method = TreeUtils.elementFromUse(reference);
    return declared.returnsUnacquired(method)
        || isRelaxedExchange(method)
        || readsPublished(method, reference.getQualifierExpression());
  }

  boolean isFence(MethodInvocationTree call) {
    return isFence(TreeUtils.elementFromUse(call)) || fenceCalls.contains(range(call));
  }

  boolean isFence(ExecutableElement method) {
    return declared.isFence(method)
        || table.fence(owner(method), name(method)).filter(FenceKind::ordersLoads).isPresent();
  }

  /** For a CAS, the index of the argument that it only compares with. The new value comes next. */
  Optional<Integer> expectedValue(MethodInvocationTree call) {
    int count = call.getArguments().size();
    return operation(TreeUtils.elementFromUse(call))
        .filter(
            operation ->
                Set.of(AccessMode.Kind.CAS, AccessMode.Kind.EXCHANGE)
                    .contains(operation.steps().get(0).kind()))
        .map(operation -> count - operation.valueCount(count))
        .filter(index -> index >= 0);
  }

  /** Whether a library method reads nothing through its operands, and only computes with them. */
  boolean isTransparent(ExecutableElement method) {
    return switch (table.role(owner(method), name(method))) {
      case PURE, IS_NULL, NON_NULL, OR_ELSE -> true;
      case IDENTITY -> ElementUtils.isStatic(method);
      default -> isBoxing(method);
    };
  }

  private static boolean isBoxing(ExecutableElement method) {
    return method.getEnclosingElement() instanceof TypeElement box
        && TypesUtils.isBoxedPrimitive(box.asType())
        && (name(method).equals("valueOf") || name(method).endsWith("Value"));
  }

  private boolean isRelaxedExchange(ExecutableElement method) {
    return relaxedRead(method).filter(mode -> mode.kind() == AccessMode.Kind.EXCHANGE).isPresent();
  }

  private boolean readsPublished(ExecutableElement method, @Nullable ExpressionTree receiver) {
    return receiver != null && Declared.namesPublished(receiver) && relaxedRead(method).isPresent();
  }

  private Optional<AccessMode> relaxedRead(ExecutableElement method) {
    return operation(method)
        .map(operation -> operation.steps().get(0))
        .filter(mode -> mode.read().isRelaxed());
  }

  private Optional<AccessModes.Operation> operation(ExecutableElement method) {
    return table.operation(owner(method), name(method));
  }

  private Range range(Tree tree) {
    return new Range(positions.getStartPosition(unit, tree), positions.getEndPosition(unit, tree));
  }

  private static Set<Range> ranges(Set<Span> spans, CompilationUnitTree file) {
    URI uri = file.getSourceFile().toUri();
    return spans.stream()
        .filter(span -> span.file().equals(uri))
        .map(span -> new Range(span.start(), span.end()))
        .collect(Collectors.toSet());
  }

  private static String owner(ExecutableElement method) {
    return Objects.toString(method.getEnclosingElement());
  }

  private static String name(ExecutableElement method) {
    return method.getSimpleName().toString();
  }
}
