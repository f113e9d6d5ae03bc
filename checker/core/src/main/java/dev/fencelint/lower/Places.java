package dev.fencelint.lower;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Folding;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Target;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Parameter;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/** Lowers the expressions that name a local, a field or an array element. */
final class Places {
  /** Somewhere that can be read and written, with its holder and index already evaluated. */
  interface Place {
    Value read();

    void write(Value value, Span span);
  }

  private final MethodLowering m;

  private int parameters;

  Places(MethodLowering m) {
    this.m = m;
  }

  Value nextParameter() {
    return new Parameter(++parameters);
  }

  Place lower(TreePath path) {
    Tree tree = path.getLeaf();
    if (tree instanceof ParenthesizedTree parentheses) {
      return lower(new TreePath(path, parentheses.getExpression()));
    } else if (tree instanceof ArrayAccessTree access) {
      Value array = m.value(path, access.getExpression());
      return memory(
          new ElementOf(array, m.value(path, access.getIndex())), m.source.type(path), path);
    } else if (tree instanceof MemberSelectTree select) {
      return member(path, select);
    } else if (tree instanceof IdentifierTree name) {
      return named(path, name);
    }
    return fixed(Value.UNKNOWN);
  }

  private Place named(TreePath path, IdentifierTree name) {
    if (name.getName().contentEquals("this") || name.getName().contentEquals("super")) {
      return fixed(Value.THIS);
    }
    if (!(m.source.element(path) instanceof VariableElement variable)) {
      return fixed(Value.UNKNOWN);
    }
    if (variable.getKind().isField()) {
      return field(variable, path, owner -> instanceOf(owner, path));
    }
    return local(variable);
  }

  private Place member(TreePath path, MemberSelectTree select) {
    TreePath qualifier = new TreePath(path, select.getExpression());
    switch (select.getIdentifier().toString()) {
      case "class" -> {
        return fixed(new Constant(m.source.type(qualifier)));
      }
      case "this", "super" -> {
        TypeRef type = m.source.type(qualifier);
        return fixed(enclosing(path, type::equals));
      }
      case "length" -> {
        if (m.source.type(qualifier).isArray()) {
          return memory(
              new FieldOf(m.expressions.lower(qualifier), FieldRef.LENGTH), TypeRef.INT, path);
        }
      }
      default -> {}
    }
    if (m.source.element(path) instanceof VariableElement variable) {
      return field(variable, path, owner -> m.expressions.lower(qualifier));
    }
    m.expressions.lower(qualifier);
    return fixed(Value.UNKNOWN);
  }

  Place field(VariableElement variable, TreePath path, Function<TypeRef, Value> holder) {
    FieldRef field = m.source.symbols().field(variable);
    Object constant = variable.getConstantValue();
    if (constant != null) {
      return fixed(Folding.constant(constant));
    }
    Optional<TypeRef> primitive =
        field.name().equals("TYPE") ? field.owner().unboxed() : Optional.empty();
    if (primitive.isPresent()) {
      return fixed(new Constant(primitive.get()));
    }
    Value object = field.is(Trait.STATIC) ? Value.NULL : holder.apply(field.owner());
    return memory(new FieldOf(object, field), field.type(), path);
  }

  /** The enclosing instance that supplies a member of the given class. */
  Value instanceOf(TypeRef owner, TreePath path) {
    return enclosing(path, type -> m.source.symbols().supertypes(type).contains(owner));
  }

  private Value enclosing(TreePath path, Predicate<TypeRef> wanted) {
    if (wanted.test(m.flow.method().owner())) {
      return Value.THIS;
    }
    for (TreePath p = path; p != null; p = p.getParentPath()) {
      if (p.getLeaf() instanceof ClassTree && m.source.element(p) instanceof TypeElement outer) {
        TypeRef type = m.source.symbols().type(outer);
        if (wanted.test(type)) {
          return new FinalField(Value.THIS, FieldRef.outer(type));
        }
      }
    }
    return Value.THIS;
  }

  private Place memory(Target target, TypeRef type, TreePath path) {
    if (!target.holder().equals(Value.THIS) && !target.holder().equals(Value.NULL)) {
      m.jumps.mayFault(m.span(path));
    }
    return new Place() {
      @Override
      public Value read() {
        return m.flow.load(target, type, m.span(path));
      }

      @Override
      public void write(Value value, Span span) {
        m.flow.emit(Access.store(target, type, value), span);
      }
    };
  }

  Place local(VariableElement variable) {
    return new Place() {
      @Override
      public Value read() {
        Value value = m.flow.get(variable);
        return value != null ? value : new FinalField(Value.NULL, m.file.captured(variable));
      }

      @Override
      public void write(Value value, Span span) {
        m.flow.set(variable, value);
      }
    };
  }

  private static Place fixed(Value fixed) {
    return new Place() {
      @Override
      public Value read() {
        return fixed;
      }

      @Override
      public void write(Value value, Span span) {}
    };
  }
}
