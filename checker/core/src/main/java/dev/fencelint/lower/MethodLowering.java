package dev.fencelint.lower;

import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.fencelint.ir.Body;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import java.util.List;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** The parts that lower one method together, and what they share. */
final class MethodLowering {
  final FileLowering file;
  final SourceTrees source;
  final Flow flow;
  final Jumps jumps;
  final Places places = new Places(this);
  final Statements statements = new Statements(this);
  final Switches switches = new Switches(this);
  final Expressions expressions = new Expressions(this);
  final Conditions conditions = new Conditions(this);
  final NamedConditions namedConditions = new NamedConditions(this);
  final Calls calls = new Calls(this);
  final Closures closures = new Closures(this);
  final Stages stages = new Stages(this);

  MethodLowering(FileLowering file, SourceTrees source, MethodRef method, Span declaration) {
    this.file = file;
    this.source = source;
    this.flow = new Flow(method, declaration);
    this.jumps = new Jumps(flow);
  }

  Span span(TreePath path) {
    return source.span(path.getLeaf());
  }

  Value value(TreePath parent, Tree child) {
    return expressions.lower(new TreePath(parent, child));
  }

  void run(TreePath parent, @Nullable Tree child) {
    if (child != null) {
      statements.lower(new TreePath(parent, child));
    }
  }

  void test(TreePath parent, Tree child, Flow.Label whenTrue, Flow.Label whenFalse) {
    conditions.lower(new TreePath(parent, child), whenTrue, whenFalse);
  }

  /** Gives a declared local its value. */
  void bind(TreePath parent, VariableTree local, Value value) {
    Element element = source.element(new TreePath(parent, local));
    if (element != null) {
      flow.set(element, value);
    }
  }

  /** Lowers a method's or lambda's own parameters and code. */
  Body lower(TreePath path, List<? extends VariableTree> parameters, Runnable code) {
    for (VariableTree parameter : parameters) {
      bind(path, parameter, places.nextParameter());
    }
    MethodRef method = flow.method();
    if (method.is(Trait.SYNCHRONIZED)) {
      Value lock = method.is(Trait.STATIC) ? new Constant(method.owner()) : Value.THIS;
      statements.holding(lock, span(path), code);
    } else {
      code.run();
    }
    if (method.isConstructor() && source.symbols().isRecord(method.owner())) {
      assignComponents(path, parameters);
    }
    flow.end(new Return(Value.UNKNOWN), source.end(path.getLeaf()));
    return flow.finish();
  }

  /** javac adds the assignments of a compact or implicit canonical constructor only later. */
  private void assignComponents(TreePath path, List<? extends VariableTree> parameters) {
    List<FieldRef> fields =
        source.symbols().info(flow.method().owner()).stream()
            .flatMap(type -> type.fields().stream())
            .filter(field -> !field.is(Trait.STATIC))
            .toList();
    if (!fields.stream().map(FieldRef::type).toList().equals(flow.method().parameters())
        || fields.size() != parameters.size()
        || flow.setsFinalField()) {
      return;
    }
    for (int i = 0; i < fields.size(); i++) {
      Element local = source.element(new TreePath(path, parameters.get(i)));
      Value value = local == null ? null : flow.get(local);
      if (value != null) {
        flow.emit(
            Access.store(new FieldOf(Value.THIS, fields.get(i)), fields.get(i).type(), value),
            span(path));
      }
    }
  }
}
