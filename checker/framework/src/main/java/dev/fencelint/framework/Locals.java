package dev.fencelint.framework;

import javax.lang.model.element.AnnotationMirror;
import org.checkerframework.dataflow.cfg.node.ArrayAccessNode;
import org.checkerframework.dataflow.cfg.node.FieldAccessNode;
import org.checkerframework.dataflow.cfg.node.MethodInvocationNode;
import org.checkerframework.framework.flow.CFAbstractAnalysis;
import org.checkerframework.framework.flow.CFAbstractStore;
import org.checkerframework.framework.flow.CFStore;
import org.checkerframework.framework.flow.CFValue;
import org.jspecify.annotations.Nullable;

/**
 * The types of the locals at one place, and whether every path to it has passed a fence. It knows
 * nothing of fields, elements and results, which another thread may change at any time.
 */
final class Locals extends CFStore {
  private boolean fenced;

  Locals(CFAbstractAnalysis<CFValue, CFStore, ?> analysis, boolean sequentialSemantics) {
    super(analysis, sequentialSemantics);
  }

  Locals(Locals original) {
    super(original);
    fenced = original.fenced;
  }

  boolean isFenced() {
    return fenced;
  }

  /** A lambda starts with a copy of its host's locals, and has passed no fence of its own. */
  void enterBody() {
    fenced = false;
  }

  void passFence(AnnotationMirror acquired) {
    fenced = true;
    localVariableValues.replaceAll(
        (local, value) ->
            analysis.createSingleAnnotationValue(acquired, value.getUnderlyingType()));
  }

  @Override
  public @Nullable CFValue getValue(FieldAccessNode node) {
    return null;
  }

  @Override
  public @Nullable CFValue getValue(ArrayAccessNode node) {
    return null;
  }

  @Override
  public @Nullable CFValue getValue(MethodInvocationNode node) {
    return null;
  }

  @Override
  public CFStore leastUpperBound(CFStore other) {
    return merged(super.leastUpperBound(other), other);
  }

  @Override
  public CFStore widenedUpperBound(CFStore other) {
    return merged(super.widenedUpperBound(other), other);
  }

  @Override
  protected boolean supersetOf(CFAbstractStore<CFValue, CFStore> other) {
    return super.supersetOf(other) && (fenced || !((Locals) other).fenced);
  }

  private CFStore merged(CFStore both, CFStore other) {
    ((Locals) both).fenced = fenced && ((Locals) other).fenced;
    return both;
  }
}
