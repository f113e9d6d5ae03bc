package dev.fencelint.framework;

import com.sun.source.tree.VariableTree;
import java.util.List;
import javax.lang.model.element.AnnotationMirror;
import org.checkerframework.dataflow.analysis.TransferInput;
import org.checkerframework.dataflow.analysis.TransferResult;
import org.checkerframework.dataflow.cfg.UnderlyingAST;
import org.checkerframework.dataflow.cfg.node.AssignmentNode;
import org.checkerframework.dataflow.cfg.node.LocalVariableNode;
import org.checkerframework.dataflow.cfg.node.MethodInvocationNode;
import org.checkerframework.framework.flow.CFAbstractAnalysis;
import org.checkerframework.framework.flow.CFStore;
import org.checkerframework.framework.flow.CFTransfer;
import org.checkerframework.framework.flow.CFValue;

/** Makes every local acquired at a fence. The framework itself refines by {@code ==}. */
final class Refinement extends CFTransfer {
  private final UnacquiredTypes types;

  Refinement(CFAbstractAnalysis<CFValue, CFStore, CFTransfer> analysis, UnacquiredTypes types) {
    super(analysis);
    this.types = types;
  }

  @Override
  public CFStore initialStore(UnderlyingAST code, List<LocalVariableNode> parameters) {
    Locals locals = (Locals) super.initialStore(code, parameters).copy();
    locals.enterBody();
    for (LocalVariableNode parameter :
        parameters == null ? List.<LocalVariableNode>of() : parameters) {
      set(
          locals,
          parameter,
          types.unacquiredVariables.contains(parameter.getElement())
              ? types.unacquired
              : types.acquired);
    }
    return locals;
  }

  @Override
  public TransferResult<CFValue, CFStore> visitAssignment(
      AssignmentNode assignment, TransferInput<CFValue, CFStore> input) {
    TransferResult<CFValue, CFStore> result = super.visitAssignment(assignment, input);
    if (assignment.getTarget() instanceof LocalVariableNode local
        && local.getTree() instanceof VariableTree
        && types.unacquiredVariables.contains(local.getElement())) {
      stores(result).forEach(locals -> set(locals, local, types.unacquired));
    }
    return result;
  }

  @Override
  public TransferResult<CFValue, CFStore> visitMethodInvocation(
      MethodInvocationNode call, TransferInput<CFValue, CFStore> input) {
    TransferResult<CFValue, CFStore> result = super.visitMethodInvocation(call, input);
    if (call.getTree() != null && types.sources.isFence(call.getTree())) {
      stores(result).forEach(locals -> locals.passFence(types.acquired));
    }
    return result;
  }

  private void set(Locals locals, LocalVariableNode local, AnnotationMirror type) {
    locals.updateForAssignment(local, analysis.createSingleAnnotationValue(type, local.getType()));
  }

  private static List<Locals> stores(TransferResult<CFValue, CFStore> result) {
    return result.containsTwoStores()
        ? List.of((Locals) result.getThenStore(), (Locals) result.getElseStore())
        : List.of((Locals) result.getRegularStore());
  }
}
