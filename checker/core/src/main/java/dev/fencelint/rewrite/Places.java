package dev.fencelint.rewrite;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.TreePath;
import dev.fencelint.ir.FieldRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;

/** Tells from the source alone whether two expressions load the same thing. */
final class Places {
  private static final int MOST_ACCESSORS = 4;
  private static final Term THIS = new Term("this", List.of());

  /** An expression with its names resolved, its accessors opened and its modes left out. */
  private record Term(Object head, List<Term> parts) {}

  /** The head of a load through the library. Its parts are the receiver and the coordinates. */
  private record LibraryLoad(String width) {}

  /** What {@code this} and the parameters stand for inside an accessor. */
  private record Bindings(Term self, Map<Element, Term> parameters, int depth) {
    static final Bindings NONE = new Bindings(THIS, Map.of(), 0);
  }

  private final SourceText source;
  private final Callables callables;

  Places(SourceText source, Callables callables) {
    this.source = source;
    this.callables = callables;
  }

  /**
   * Whether both give the same value while no variable changes.
   *
   * @param field the field that a handle is known to stand for, where the other load names it
   */
  boolean areSame(LoadTree one, LoadTree other, Optional<FieldRef> field) {
    Term first = term(one);
    Term second = term(other);
    return first.equals(second)
        || field.filter(it -> reaches(first, second, it) || reaches(second, first, it)).isPresent();
  }

  private static boolean reaches(Term handled, Term named, FieldRef field) {
    return handled.head() instanceof LibraryLoad
        && named.head() instanceof VariableElement variable
        && variable.getSimpleName().contentEquals(field.name())
        && handled.parts().stream()
            .skip(1)
            .limit(named.parts().size())
            .toList()
            .equals(named.parts());
  }

  private Term term(LoadTree load) {
    boolean isInsideCall =
        !source.covers(load.shown().getLeaf(), source.span(load.bare().getLeaf()));
    if (!isInsideCall) {
      return term(load.bare(), Bindings.NONE);
    }
    return source.element(load.shown()) instanceof ExecutableElement test
            && load.shown().getLeaf() instanceof MethodInvocationTree
            && !test.isVarArgs()
        ? term(load.bare(), bind(test, operands(load.shown(), Bindings.NONE), 1))
        : opaque(load.bare(), Bindings.NONE);
  }

  private Term term(TreePath expression, Bindings in) {
    TreePath path = SourceText.bare(expression);
    Tree tree = path.getLeaf();
    if (tree instanceof LiteralTree literal) {
      return new Term(Optional.ofNullable(literal.getValue()), List.of());
    } else if (tree instanceof TypeCastTree cast) {
      TreePath operand = SourceText.bare(new TreePath(path, cast.getExpression()));
      Term inner = term(operand, in);
      // A handle's result is cast just to be read. Any other cast may narrow, or throw.
      return LoadTree.isOnHandle(source, operand)
          ? inner
          : new Term(String.valueOf(source.type(path)), List.of(inner));
    } else if (tree instanceof ArrayAccessTree element) {
      return operation(path, in, element.getExpression(), element.getIndex());
    } else if (tree instanceof BinaryTree binary) {
      return operation(path, in, binary.getLeftOperand(), binary.getRightOperand());
    } else if (tree instanceof UnaryTree unary) {
      return operation(path, in, unary.getExpression());
    } else if (tree instanceof MethodInvocationTree) {
      return call(path, in);
    }
    return SourceText.isName(tree) ? name(path, in) : opaque(path, in);
  }

  private Term operation(TreePath path, Bindings in, ExpressionTree... operands) {
    return new Term(
        path.getLeaf().getKind(),
        List.of(operands).stream().map(it -> term(new TreePath(path, it), in)).toList());
  }

  private Term name(TreePath path, Bindings in) {
    if (!(source.element(path) instanceof VariableElement variable)) {
      return opaque(path, in);
    } else if (SourceText.isKeyword(variable)) {
      return path.getLeaf() instanceof IdentifierTree
          ? in.self()
          : new Term(path.getLeaf().toString(), List.of(in.self()));
    } else if (!variable.getKind().isField()) {
      return in.parameters().getOrDefault(variable, new Term(variable, List.of()));
    }
    return new Term(variable, holder(variable, path, in));
  }

  private List<Term> holder(Element member, TreePath name, Bindings in) {
    if (member.getModifiers().contains(Modifier.STATIC)) {
      return List.of();
    }
    return List.of(
        name.getLeaf() instanceof MemberSelectTree select
            ? term(new TreePath(name, select.getExpression()), in)
            : in.self());
  }

  private Term call(TreePath path, Bindings in) {
    if (!(source.element(path) instanceof ExecutableElement method)) {
      return opaque(path, in);
    }
    List<Term> operands = operands(path, in);
    if (callables.accessMode(method).isPresent()) {
      String width = LoadTree.isOnHandle(source, path) ? "" : method.getReturnType().toString();
      return new Term(new LibraryLoad(width), operands);
    }
    return callables
        .onlyResult(method)
        .filter(any -> !method.isVarArgs() && in.depth() < MOST_ACCESSORS)
        .map(result -> term(result, bind(method, operands, in.depth() + 1)))
        .orElseGet(() -> new Term(method, operands));
  }

  /** The receiver, unless the method is static, and then the arguments. */
  private List<Term> operands(TreePath path, Bindings in) {
    MethodInvocationTree call = (MethodInvocationTree) path.getLeaf();
    Element method = source.element(path);
    List<Term> operands = new ArrayList<>();
    if (method != null) {
      operands.addAll(holder(method, new TreePath(path, call.getMethodSelect()), in));
    }
    call.getArguments().forEach(it -> operands.add(term(new TreePath(path, it), in)));
    return operands;
  }

  private static Bindings bind(ExecutableElement method, List<Term> operands, int depth) {
    int first = method.getModifiers().contains(Modifier.STATIC) ? 0 : 1;
    Map<Element, Term> parameters = new HashMap<>();
    for (int i = first; i < operands.size(); i++) {
      parameters.put(method.getParameters().get(i - first), operands.get(i));
    }
    return new Bindings(first == 0 ? THIS : operands.get(0), parameters, depth);
  }

  /** A term that equals only that of the same tree, in a like call of its accessor. */
  private static Term opaque(TreePath path, Bindings in) {
    return new Term(List.of(path.getLeaf(), in), List.of());
  }
}
