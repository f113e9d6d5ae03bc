package dev.fencelint.rewrite;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.FenceKind;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Span;
import dev.fencelint.lower.JavacProgram;
import dev.fencelint.repair.Rewriter;
import dev.fencelint.report.Fix.Edit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Edits one file, by way of javac's trees. */
public final class TreeRewriter implements Rewriter {
  static final String VAR_HANDLE = "java.lang.invoke.VarHandle";

  private record Local(Tree member, String name) {}

  private final JavacTask task;
  private final JavacProgram program;
  private final CompilationUnitTree unit;

  /** The load that each new local is for, so that two fixes in a method can both be taken. */
  private final Map<Local, Span> newLocals = new HashMap<>();

  private @Nullable SourceText source;
  private @Nullable TypeNames typeNames;

  public TreeRewriter(JavacTask task, JavacProgram program, CompilationUnitTree unit) {
    this.task = task;
    this.program = program;
    this.unit = unit;
  }

  @Override
  public Optional<Span> statementAround(Span at) {
    return statement(at).map(path -> source().span(path.getLeaf()));
  }

  @Override
  public List<Edit> fenceBefore(Span statement, FenceKind kind) {
    return statement(statement)
        .filter(statements()::isEasyToPrecede)
        .map(path -> fence(path, kind, code -> statements().before(path, code)))
        .orElse(List.of());
  }

  @Override
  public List<Edit> fenceAfter(Span statement, FenceKind kind) {
    return statement(statement)
        .filter(statements()::isSimple)
        .map(path -> fence(path, kind, code -> statements().after(path, code)))
        .orElse(List.of());
  }

  @Override
  public boolean usesVarHandle() {
    return source().text().contains("VarHandle");
  }

  @Override
  public Map<String, AccessMode> alternatives(Span call) {
    Map<String, AccessMode> methods = new HashMap<>();
    TreePath path = source().at(call).orElse(null);
    if (path != null
        && path.getLeaf() instanceof MethodInvocationTree invocation
        && source().element(path) instanceof ExecutableElement called
        && called.getEnclosingElement() instanceof TypeElement owner
        && (invocation.getMethodSelect() instanceof MemberSelectTree || isInherited(owner, path))) {
      for (ExecutableElement method :
          ElementFilter.methodsIn(task.getElements().getAllMembers(owner))) {
        if (method.isVarArgs() || method.getParameters().size() == called.getParameters().size()) {
          String name = method.getSimpleName().toString();
          program.accessMode(owner, name).ifPresent(mode -> methods.put(name, mode));
        }
      }
    }
    return methods;
  }

  @Override
  public List<Edit> rename(Span call, String method) {
    TreePath path = source().at(call).orElse(null);
    Element called = path == null ? null : source().element(path);
    if (called == null || path == null || !(path.getLeaf() instanceof MethodInvocationTree it)) {
      return List.of();
    }
    String name = called.getSimpleName().toString();
    int end = source().end(it.getMethodSelect());
    // The name may be written with Unicode escapes.
    return source().text().startsWith(name, end - name.length())
        ? List.of(source().replace(end - name.length(), end, method))
        : List.of();
  }

  @Override
  public List<Edit> declareVolatile(FieldRef field) {
    return new VolatileField(source(), task.getElements(), task.getTypes()).edits(field);
  }

  @Override
  public List<Edit> remove(Span call, Span neighbour) {
    TreePath statement = source().at(call).map(TreePath::getParentPath).orElse(null);
    Tree other = source().at(neighbour).map(SourceText::parent).orElse(null);
    if (statement == null || other == null) {
      return List.of();
    }
    List<? extends StatementTree> siblings = Statements.siblings(statement);
    int index = siblings.indexOf(statement.getLeaf());
    int otherIndex = siblings.indexOf(other);
    return index >= 0 && otherIndex >= 0 && Math.abs(index - otherIndex) == 1
        ? List.of(statements().remove(statement.getLeaf()))
        : List.of();
  }

  @Override
  public List<Edit> moveBefore(Span assignment, Span other) {
    return statement(assignment)
        .map(path -> new EarlierWrite(source()).edits(path, other))
        .orElse(List.of());
  }

  @Override
  public List<Edit> loadOnce(Loads loads) {
    return new SharedLoad(source(), typeNames(), task.getTypes(), loads)
        .edits(member -> freshName(member, loads));
  }

  /**
   * Elsewhere, a bare name is a static import of one method, or a nearer class may hide another.
   */
  private boolean isInherited(TypeElement owner, TreePath call) {
    Types types = task.getTypes();
    return typeNames().enclosing(call).stream()
        .filter(TypeElement.class::isInstance)
        .limit(1)
        .anyMatch(
            inner -> types.isSubtype(types.erasure(inner.asType()), types.erasure(owner.asType())));
  }

  private String freshName(Tree member, Loads loads) {
    String variable = loads.variable().replace("[]", "Element");
    String wanted =
        "current" + variable.substring(0, 1).toUpperCase(Locale.ROOT) + variable.substring(1);
    Span load = loads.first().shown();
    String text = source().isWritten(member) ? source().of(member) : source().text();
    String name = wanted;
    for (int suffix = 2;
        text.contains(name)
            || !newLocals.computeIfAbsent(new Local(member, name), any -> load).equals(load);
        suffix++) {
      name = wanted + suffix;
    }
    return name;
  }

  private List<Edit> fence(TreePath place, FenceKind kind, Function<String, List<Edit>> insert) {
    TypeElement handle = task.getElements().getTypeElement(VAR_HANDLE);
    if (handle == null) {
      return List.of();
    }
    TypeNames names = typeNames();
    Optional<Edit> imported = names.importOf(handle);
    String name = imported.isPresent() ? "VarHandle" : names.of(handle, place);
    List<Edit> edits = new ArrayList<>(insert.apply(name + "." + kind.method() + "();"));
    imported.ifPresent(edits::add);
    return edits;
  }

  private Optional<TreePath> statement(Span at) {
    return source().around(at).flatMap(statements()::around);
  }

  private Statements statements() {
    return new Statements(source());
  }

  private TypeNames typeNames() {
    if (typeNames == null) {
      typeNames = new TypeNames(source(), task.getElements(), task.getTypes());
    }
    return typeNames;
  }

  // Most files have no finding, and their text is never needed.
  private SourceText source() {
    if (source == null) {
      String text = program.source(unit.getSourceFile().toUri()).toString();
      source = new SourceText(Trees.instance(task), unit, text);
    }
    return source;
  }
}
