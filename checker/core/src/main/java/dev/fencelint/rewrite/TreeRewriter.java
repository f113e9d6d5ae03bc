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
import dev.fencelint.rewrite.Effect.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Edits one file, by way of javac's trees. */
public final class TreeRewriter implements Rewriter {
  static final String VAR_HANDLE = "java.lang.invoke.VarHandle";

  private record Local(Tree member, String name) {}

  private final Map<List<Object>, Boolean> confined = new HashMap<>();
  private final JavacTask task;
  private final JavacProgram program;
  private final CompilationUnitTree unit;
  private final Release release;

  /** The load that each new local is for, so that two fixes in a method can both be taken. */
  private final Map<Local, Span> newLocals = new HashMap<>();

  private @Nullable Workbench bench;
  private @Nullable Boolean admitsJava9;

  public TreeRewriter(
      JavacTask task, JavacProgram program, CompilationUnitTree unit, Release release) {
    this.task = task;
    this.program = program;
    this.unit = unit;
    this.release = release;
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
    return source().trees().stream().anyMatch(path -> LoadTree.isOnHandle(source(), path));
  }

  @Override
  public Map<String, AccessMode> alternatives(Span call) {
    Map<String, AccessMode> methods = new HashMap<>();
    Renaming renaming = renaming(call).orElse(null);
    if (renaming != null && source().at(call).filter(this::supportsAtomicModes).isPresent()) {
      renaming
          .alternatives()
          .filter(method -> !Release.isNewer(method) || admitsJava9())
          .map(method -> method.getSimpleName().toString())
          .forEach(
              name ->
                  program
                      .accessMode(renaming.owner(), name)
                      .ifPresent(mode -> methods.put(name, mode)));
    }
    return methods;
  }

  @Override
  public List<Edit> rename(Span call, String method) {
    return renaming(call).map(renaming -> renaming.to(method)).orElse(List.of());
  }

  @Override
  public List<Edit> declareVolatile(FieldRef field) {
    return new VolatileField(bench()).edits(field);
  }

  @Override
  public boolean isConfined(FieldRef field, boolean contents) {
    return confined.computeIfAbsent(List.of(field, contents), any -> findConfined(field, contents));
  }

  private boolean findConfined(FieldRef field, boolean contents) {
    Confinement confinement = new Confinement(bench());
    return new VolatileField(bench())
        .declarationOf(field)
        .filter(contents ? confinement::holdsContents : confinement::holdsField)
        .isPresent();
  }

  @Override
  public List<Edit> remove(Span call, Span neighbour) {
    TreePath statement = source().at(call).map(TreePath::getParentPath).orElse(null);
    Tree other = source().at(neighbour).map(SourceText::parent).orElse(null);
    if (statement == null
        || other == null
        || !bench().effects().within(statement).stream().allMatch(it -> it.is(Kind.READS))) {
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
        .map(path -> new EarlierWrite(bench()).edits(path, other))
        .orElse(List.of());
  }

  @Override
  public List<Edit> loadOnce(Loads loads) {
    return new SharedLoad(bench(), loads).edits(member -> freshName(member, loads));
  }

  private Optional<Renaming> renaming(Span call) {
    return source().at(call).flatMap(path -> Renaming.of(bench(), path));
  }

  /**
   * A handle for the bytes of an array, buffer or segment may be one that has only the plain mode,
   * unless the file uses it in another.
   */
  private boolean supportsAtomicModes(TreePath call) {
    List<? extends Tree> arguments = ((MethodInvocationTree) call.getLeaf()).getArguments();
    TypeMirror holder =
        arguments.isEmpty() ? null : source().type(new TreePath(call, arguments.get(0)));
    Optional<Element> handle = handleOf(call);
    return !LoadTree.isOnHandle(source(), call)
        || !String.valueOf(holder).matches("byte\\[]|.*(ByteBuffer|MemorySegment)")
        || source().trees().stream()
            .filter(other -> handle.isPresent() && handleOf(other).equals(handle))
            .anyMatch(other -> !String.valueOf(source().element(other)).matches("[gs]et\\(.*"));
  }

  private Optional<Element> handleOf(TreePath path) {
    return LoadTree.isOnHandle(source(), path)
            && ((MethodInvocationTree) path.getLeaf()).getMethodSelect()
                instanceof MemberSelectTree select
        ? Optional.ofNullable(
            source().element(new TreePath(new TreePath(path, select), select.getExpression())))
        : Optional.empty();
  }

  private String freshName(Tree member, Loads loads) {
    String variable = loads.variable().replace("[]", "Element");
    String wanted =
        SourceVersion.isIdentifier(variable)
            ? "current" + variable.substring(0, 1).toUpperCase(Locale.ROOT) + variable.substring(1)
            : "current";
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
    if (handle == null || !admitsJava9()) {
      return List.of();
    }
    TypeNames names = bench().typeNames();
    Optional<Edit> imported = names.importOf(handle, place);
    List<Edit> edits = new ArrayList<>();
    imported
        .map(any -> handle.getSimpleName().toString())
        .or(() -> names.asQualifier(handle, place))
        .ifPresent(name -> edits.addAll(insert.apply(name + "." + kind.method() + "();")));
    imported.ifPresent(edits::add);
    return edits;
  }

  private boolean admitsJava9() {
    if (admitsJava9 == null) {
      admitsJava9 = release.admitsJava9(source(), task.getElements());
    }
    return admitsJava9;
  }

  private Optional<TreePath> statement(Span at) {
    return source().around(at).flatMap(statements()::around);
  }

  private Statements statements() {
    return new Statements(source());
  }

  private SourceText source() {
    return bench().source();
  }

  // Most files have no finding, and their text is never needed.
  private Workbench bench() {
    if (bench == null) {
      String text = program.source(unit.getSourceFile().toUri()).toString();
      bench = Workbench.of(new SourceText(Trees.instance(task), unit, text), task, program);
    }
    return bench;
  }
}
