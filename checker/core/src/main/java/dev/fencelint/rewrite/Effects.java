package dev.fencelint.rewrite;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.Order;
import dev.fencelint.rewrite.Effect.Kind;
import dev.fencelint.rewrite.Effect.Memory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/**
 * All that running a tree may do, by the language's rules alone. The engine's graphs leave out what
 * has no bearing on threads, such as assertions and implicit exceptions, so an edit cannot rest on
 * them.
 */
final class Effects {
  private final SourceText source;
  private final Callables callables;
  private final Implicit implicit;
  private final Map<Element, List<Effect>> bodies = new HashMap<>();

  Effects(SourceText source, Callables callables, Implicit implicit) {
    this.source = source;
    this.callables = callables;
    this.implicit = implicit;
  }

  /** Those of a tree and of all that runs with it, but not of what then becomes of its value. */
  List<Effect> within(TreePath root) {
    List<Effect> all = new ArrayList<>(own(root));
    running(root).skip(1).forEach(path -> all.addAll(ofAndAfter(path)));
    return all;
  }

  /** Those of a tree's own operation, and of what then becomes of its value. */
  List<Effect> ofAndAfter(TreePath path) {
    return Stream.concat(own(path).stream(), after(path).stream()).toList();
  }

  List<Effect> after(TreePath path) {
    return implicit.conversion(path).map(kind -> Effect.of(kind, path.getLeaf())).stream().toList();
  }

  /** A tree and those in it, less the bodies of lambdas and classes, which run at another time. */
  static Stream<TreePath> running(TreePath root) {
    return SourceText.descendants(root).stream().filter(path -> runsWith(path, root));
  }

  static boolean runsWith(TreePath path, TreePath root) {
    for (TreePath at = path; !at.getLeaf().equals(root.getLeaf()); at = at.getParentPath()) {
      Tree parent = SourceText.parent(at);
      if (parent instanceof LambdaExpressionTree || parent instanceof ClassTree) {
        return false;
      }
    }
    return true;
  }

  private List<Effect> own(TreePath path) {
    Tree tree = path.getLeaf();
    List<Effect> found = new ArrayList<>();
    implicit.operation(path).forEach(kind -> found.add(Effect.of(kind, tree)));
    ExpressionTree target = assignedBy(tree);
    if (target != null) {
      found.addAll(access(Kind.WRITES, SourceText.bare(new TreePath(path, target)), tree));
    } else if (tree instanceof MethodInvocationTree || tree instanceof NewClassTree) {
      found.addAll(call(path));
    } else if (!(SourceText.parent(path) instanceof AssignmentTree assignment
        && assignment.getVariable().equals(tree))) {
      found.addAll(access(Kind.READS, path, tree));
    }
    return found;
  }

  private static @Nullable ExpressionTree assignedBy(Tree tree) {
    if (tree instanceof AssignmentTree assignment) {
      return assignment.getVariable();
    } else if (tree instanceof CompoundAssignmentTree assignment) {
      return assignment.getVariable();
    }
    return tree instanceof UnaryTree step && step.getKind().name().endsWith("CREMENT")
        ? step.getExpression()
        : null;
  }

  private List<Effect> access(Kind kind, TreePath path, Tree at) {
    Tree tree = path.getLeaf();
    if (tree instanceof ArrayAccessTree) {
      return List.of(new Effect(kind, Memory.ELEMENT, null, at), Effect.of(Kind.THROWS, at));
    }
    if (!SourceText.isName(tree)
        || !(source.element(path) instanceof VariableElement variable)
        || variable.getConstantValue() != null
        || SourceText.isKeyword(variable)) {
      return List.of();
    } else if (!variable.getKind().isField()) {
      return List.of(new Effect(kind, Memory.LOCAL, variable, at));
    }
    List<Effect> found = new ArrayList<>(List.of(new Effect(kind, Memory.FIELD, variable, at)));
    if (kind == Kind.READS && variable.getModifiers().contains(Modifier.VOLATILE)) {
      found.add(Effect.of(Kind.WAITS, at));
    }
    found.addAll(reaching(variable, path, at));
    return found;
  }

  /** What it takes to get at a member: its class's initializer, or a holder that is not null. */
  private List<Effect> reaching(Element member, TreePath name, Tree at) {
    if (member.getModifiers().contains(Modifier.STATIC)) {
      return member.getEnclosingElement() instanceof TypeElement owner
              && implicit.mayInitialize(owner, name)
          ? List.of(new Effect(Kind.INITIALIZES, Memory.NONE, owner, at))
          : List.of();
    }
    return name.getLeaf() instanceof MemberSelectTree select
            && !isNeverNull(new TreePath(name, select.getExpression()))
        ? List.of(Effect.of(Kind.THROWS, at))
        : List.of();
  }

  private List<Effect> call(TreePath path) {
    Tree tree = path.getLeaf();
    Element called = source.element(path);
    if (!(called instanceof ExecutableElement method)) {
      return List.of(Effect.of(Kind.RUNS_UNSEEN, tree));
    }
    Optional<AccessMode> mode = callables.accessMode(method);
    if (tree instanceof MethodInvocationTree invocation && mode.isPresent()) {
      return libraryAccess(path, invocation, method, mode.get());
    } else if (Callables.isFence(method)) {
      return List.of();
    } else if ((Callables.isPure(method) && !isAnonymous(tree)) || callables.isComponent(method)) {
      return List.of(Effect.of(Kind.THROWS, tree));
    }
    if (!(tree instanceof MethodInvocationTree invocation)) {
      return List.of(Effect.of(Kind.RUNS_UNSEEN, tree));
    }
    List<Effect> found =
        new ArrayList<>(reaching(method, new TreePath(path, invocation.getMethodSelect()), tree));
    body(method, tree).forEach(effect -> found.add(effect.shownAt(tree)));
    return found;
  }

  private static boolean isAnonymous(Tree tree) {
    return tree instanceof NewClassTree made && made.getClassBody() != null;
  }

  private List<Effect> libraryAccess(
      TreePath path, MethodInvocationTree call, ExecutableElement method, AccessMode mode) {
    Memory memory = Callables.isOnCell(method) ? Memory.CELL : Memory.HANDLE;
    List<Effect> found = new ArrayList<>();
    if (mode.read() != Order.NONE) {
      found.add(new Effect(Kind.READS, memory, null, call));
      found.add(Effect.of(Kind.WAITS, call));
    }
    if (mode.write() != Order.NONE) {
      found.add(new Effect(Kind.WRITES, memory, null, call));
    }
    List<? extends ExpressionTree> arguments = call.getArguments();
    int coordinates = arguments.size() - (mode.write() == Order.NONE ? 0 : 1);
    if (memory == Memory.CELL) {
      found.addAll(reaching(method, new TreePath(path, call.getMethodSelect()), call));
    }
    boolean cannotFail =
        coordinates == 0
            || Callables.isUnsafe(method)
            || (coordinates == 1
                && memory == Memory.HANDLE
                && isNeverNull(new TreePath(path, arguments.get(0))));
    if (!cannotFail) {
      found.add(Effect.of(Kind.THROWS, call));
    }
    return found;
  }

  /** A method's effects as its callers feel them. A call that closes a recursion is unseen. */
  private List<Effect> body(ExecutableElement method, Tree call) {
    List<Effect> known = bodies.get(method);
    if (known != null) {
      return known;
    }
    known = List.of(new Effect(Kind.RUNS_UNSEEN, Memory.NONE, method, call));
    bodies.put(method, known);
    TreePath declaration = callables.onlyBody(method).orElse(null);
    if (declaration != null) {
      Tree block = ((MethodTree) declaration.getLeaf()).getBody();
      Stream<Effect> lock =
          method.getModifiers().contains(Modifier.SYNCHRONIZED)
              ? Stream.of(Effect.of(Kind.WAITS, call))
              : Stream.empty();
      known =
          Stream.concat(lock, within(new TreePath(declaration, block)).stream())
              .filter(effect -> !effect.is(Kind.JUMPS) && effect.memory() != Memory.LOCAL)
              .map(effect -> effect.shownAt(call))
              .distinct()
              .toList();
      bodies.put(method, known);
    }
    return known;
  }

  /** Whether it is {@code this}, a new object, or a variable that only ever holds one. */
  boolean isNeverNull(TreePath expression) {
    TreePath path = SourceText.bare(expression);
    Element named = SourceText.isName(path.getLeaf()) ? source.element(path) : null;
    if (!(named instanceof VariableElement variable)) {
      return isNew(path.getLeaf());
    }
    return SourceText.isKeyword(variable)
        || (source
                .declarationOf(variable)
                .filter(it -> it.getLeaf() instanceof VariableTree v && isNew(v.getInitializer()))
                .isPresent()
            && (variable.getKind().isField()
                ? variable.getModifiers().contains(Modifier.FINAL)
                : new Locals(source, path).assignments(variable).isEmpty()));
  }

  static boolean isNew(@Nullable Tree tree) {
    return tree != null && (tree instanceof NewClassTree || tree instanceof NewArrayTree);
  }
}
