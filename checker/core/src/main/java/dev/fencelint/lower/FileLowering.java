package dev.fencelint.lower;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.fencelint.ir.Body;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Unit;
import dev.fencelint.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Lowers every method, lambda and initializer of one source file. */
final class FileLowering {
  private final SourceTrees source;
  private final Library library;
  private final List<TypeRef> types = new ArrayList<>();
  private final List<Body> bodies = new ArrayList<>();
  private final Set<MethodRef> declared = new HashSet<>();
  private final Map<Tree, MethodRef> lambdas = new HashMap<>();
  private final Map<Object, FieldRef> captured = new HashMap<>();
  private final Map<Element, TreePath> localClasses = new HashMap<>();
  private final List<Unit.Failure> failures = new ArrayList<>();
  private final Deque<Runnable> pending = new ArrayDeque<>();

  /** A {@code finally} block is lowered once for each way out, but what it declares only once. */
  private final Set<Tree> seen = new HashSet<>();

  FileLowering(SourceTrees source, Library library) {
    this.source = source;
    this.library = library;
  }

  Unit lower(CompilationUnitTree unit) {
    TreePath root = new TreePath(unit);
    for (Tree type : unit.getTypeDecls()) {
      if (type instanceof ClassTree deep && Depth.isPastLimit(type)) {
        skip(deep, "its code nests past the limit of " + Depth.LIMIT + " levels");
      } else if (type instanceof ClassTree) {
        addClass(new TreePath(root, type));
      }
    }
    while (!pending.isEmpty()) {
      pending.remove().run();
    }
    return new Unit(types, bodies, List.of(), failures);
  }

  Library library() {
    return library;
  }

  /** The field that stands for a local in the closures that use it. */
  FieldRef captured(VariableElement local) {
    return captured(local, local.getSimpleName().toString(), source.symbols().type(local.asType()));
  }

  FieldRef captured(Object key, String name, TypeRef type) {
    TypeRef scope =
        new TypeRef(TypeRef.UNKNOWN.name() + types.get(0).name() + "$" + captured.size());
    return captured.computeIfAbsent(
        key,
        any ->
            new FieldRef(
                scope, name, type, Set.of(Trait.PRIVATE, Trait.FINAL, Trait.CAPTURED), Set.of()));
  }

  /** The declaration of a class inside a method, once lowering has passed it. */
  @Nullable TreePath localClass(TypeElement type) {
    return localClasses.get(type);
  }

  void addClass(TreePath path) {
    if (seen.add(path.getLeaf())) {
      Tree parent = path.getParentPath().getLeaf();
      if (!(parent instanceof ClassTree || parent instanceof CompilationUnitTree)) {
        source.symbols().annotations().meet(path);
        Element type = source.element(path);
        if (type != null) {
          localClasses.put(type, path);
        }
      }
      pending.add(() -> lowerClass(path, (ClassTree) path.getLeaf()));
    }
  }

  MethodRef addLambda(
      TreePath path,
      MethodRef host,
      List<? extends VariableTree> parameters,
      Consumer<MethodLowering> code) {
    MethodRef known = lambdas.get(path.getLeaf());
    if (known != null) {
      return known;
    }
    MethodRef method =
        MethodRef.implicit(
            host.owner(), host.name() + MethodRef.LAMBDA + lambdas.size(), Trait.PRIVATE);
    lambdas.put(path.getLeaf(), method);
    pending.add(() -> lowerBody(method, path, parameters, code));
    return method;
  }

  private void lowerClass(TreePath path, ClassTree tree) {
    // Asking for the element of a tree that has none makes javac attribute the class around it.
    try {
      source.element(new TreePath(path, tree.getModifiers()));
    } catch (RuntimeException | AssertionError crash) {
      skip(tree, Unit.Failure.reason(crash));
      return;
    }
    if (!(source.element(path) instanceof TypeElement element)
        || element.asType().getKind() == TypeKind.ERROR) {
      skip(tree, "javac could not enter its class");
      return;
    }
    TypeRef type = source.symbols().declare(element);
    types.add(type);
    List<TreePath> statics = new ArrayList<>();
    List<TreePath> instance = new ArrayList<>();
    for (Tree member : tree.getMembers()) {
      TreePath at = new TreePath(path, member);
      if (member instanceof ClassTree) {
        addClass(at);
      } else if (member instanceof BlockTree block) {
        (block.isStatic() ? statics : instance).add(at);
      } else if (member instanceof VariableTree field
          && field.getInitializer() != null
          && source.element(at) instanceof VariableElement variable) {
        (variable.getModifiers().contains(Modifier.STATIC) ? statics : instance).add(at);
      } else if (member instanceof MethodTree method
          && method.getBody() != null
          && source.element(at) instanceof ExecutableElement executable) {
        lowerBody(
            source.symbols().method(executable),
            at,
            method.getParameters(),
            m -> m.run(at, method.getBody()));
      }
    }
    MethodRef classInitializer =
        MethodRef.implicit(type, MethodRef.CLASS_INITIALIZER, Trait.STATIC);
    lowerBody(classInitializer, path, List.of(), m -> statics.forEach(at -> initialize(m, at)));
    MethodRef fieldInitializer =
        MethodRef.implicit(type, MethodRef.FIELD_INITIALIZER, Trait.PRIVATE);
    lowerBody(fieldInitializer, path, List.of(), m -> instance.forEach(at -> initialize(m, at)));
  }

  private void skip(ClassTree tree, String reason) {
    MethodRef all = MethodRef.implicit(new TypeRef(tree.getSimpleName().toString()), "*");
    failures.add(new Unit.Failure(source.span(tree), all, reason));
  }

  private void initialize(MethodLowering m, TreePath member) {
    if (member.getLeaf() instanceof VariableTree field
        && source.element(member) instanceof VariableElement variable) {
      m.places
          .field(variable, member, owner -> Value.THIS)
          .write(m.value(member, field.getInitializer()), m.span(member));
    } else {
      m.statements.lower(member);
    }
  }

  private void lowerBody(
      MethodRef method,
      TreePath path,
      List<? extends VariableTree> parameters,
      Consumer<MethodLowering> code) {
    Span declaration = source.span(path.getLeaf());
    if (!declared.add(method)) {
      failures.add(new Unit.Failure(declaration, method, "it is declared twice"));
      return;
    }
    try {
      MethodLowering m = new MethodLowering(this, source, method, declaration);
      bodies.add(m.lower(path, parameters, LombokLocks.around(() -> code.accept(m), path, m)));
    } catch (RuntimeException | StackOverflowError | AssertionError e) {
      failures.add(Unit.Failure.of(declaration, method, e));
    }
  }
}
