package dev.fencelint.lower;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.TypeInfo;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Unit;
import dev.fencelint.syntax.ClassFiles;
import dev.fencelint.syntax.NameIndex;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaFileObject;

/**
 * The classes of one javac task. Each file is lowered once, when it is first asked for.
 *
 * <p>Threads may share it. Whatever touches javac holds the task's monitor, and what is known
 * already is answered without.
 */
public final class JavacProgram implements Program {
  /**
   * The annotation of an interface that a host made up for a missing one, whose members are
   * unknown.
   */
  public static final String STAND_IN = "FencelintStandIn";

  private final JavacTask task;
  private final Trees trees;
  private final Symbols symbols;
  private final ClassFiles classFiles;
  private final Library library = new Library();
  private final Map<URI, Unit> files = new ConcurrentHashMap<>();
  private final Map<URI, JavaFileObject> sources = new HashMap<>();
  private final Map<TypeRef, Optional<Unit>> units = new ConcurrentHashMap<>();
  private final Map<List<Object>, List<CompilationUnitTree>> mentions = new ConcurrentHashMap<>();

  private final NameIndex names;

  private final Set<URI> desugared;

  /**
   * The set holds the files that javac may have desugared by now, which stay unknown unless they
   * are lowered already.
   */
  public JavacProgram(JavacTask task, NameIndex names, ClassFiles classFiles, Set<URI> desugared) {
    this.names = names;
    this.desugared = desugared;
    this.task = task;
    this.trees = Trees.instance(task);
    this.symbols = new Symbols(task, new Annotations(trees));
    this.classFiles = classFiles;
  }

  public Unit lower(CompilationUnitTree tree) {
    URI file = tree.getSourceFile().toUri();
    Unit known = files.get(file);
    return known != null ? known : lowerOnce(tree, file);
  }

  @Override
  public Optional<TypeInfo> type(TypeRef type) {
    return symbols.info(type);
  }

  @Override
  public List<TypeRef> supertypes(TypeRef type) {
    Optional<Symbols.Ancestry> ancestry = symbols.ancestry(type);
    return ancestry.isPresent() ? ancestry.get().supertypes() : List.of();
  }

  @Override
  public Optional<Unit> unit(TypeRef type) {
    Optional<Unit> known = units.get(type);
    return known != null ? known : findOnce(type);
  }

  @Override
  public CharSequence source(URI file) {
    synchronized (task) {
      JavaFileObject source = sources.get(file);
      try {
        return source == null ? "" : source.getCharContent(true);
      } catch (IOException e) {
        return "";
      }
    }
  }

  @Override
  public Role role(MethodRef method, TypeRef receiver) {
    return library.meaning(method, () -> symbols.supertypes(receiver))
            instanceof Library.Plays plays
        ? plays.role()
        : Role.NONE;
  }

  @Override
  public List<Unit> filesMentioning(TypeRef owner, String name, boolean exported) {
    return mentioning(owner, name, exported).stream().map(this::lower).toList();
  }

  @Override
  public int countMentioning(TypeRef owner, String name, boolean exported) {
    return mentioning(owner, name, exported).size();
  }

  private List<CompilationUnitTree> mentioning(TypeRef owner, String name, boolean exported) {
    Optional<String> home = exported ? Optional.empty() : Optional.of(owner.packageName());
    List<Object> question = List.of(owner.simpleName(), name, home);
    List<CompilationUnitTree> known = mentions.get(question);
    if (known == null) {
      synchronized (task) {
        known = List.copyOf(names.mentioning(owner.simpleName(), name, home));
      }
      mentions.put(question, known);
    }
    return known;
  }

  /** The mode of a library method that makes exactly one access. */
  public Optional<AccessMode> accessMode(TypeElement owner, String method) {
    synchronized (task) {
      TypeRef type = symbols.type(owner);
      Library.Meaning meaning =
          library.meaning(MethodRef.implicit(type, method), () -> List.of(type));
      return meaning instanceof Library.Accesses accesses && accesses.steps().size() == 1
          ? Optional.of(accesses.steps().get(0))
          : Optional.empty();
    }
  }

  private Unit lowerOnce(CompilationUnitTree tree, URI file) {
    synchronized (task) {
      Unit unit = files.get(file);
      if (unit == null && desugared.contains(file)) {
        return new Unit(List.of(), List.of(), List.of(), List.of());
      } else if (unit == null) {
        unit = new FileLowering(new SourceTrees(trees, symbols, tree), library).lower(tree);
        sources.put(file, tree.getSourceFile());
        for (TypeRef type : unit.types()) {
          units.put(type, Optional.of(unit));
        }
        files.put(file, unit);
      }
      return unit;
    }
  }

  private Optional<Unit> findOnce(TypeRef type) {
    synchronized (task) {
      Optional<Unit> unit = units.get(type);
      if (unit == null) {
        unit = symbols.element(type).flatMap(element -> find(type, element));
        units.put(type, unit);
      }
      return unit;
    }
  }

  private Optional<Unit> find(TypeRef type, TypeElement element) {
    Element outermost = element;
    while (outermost.getEnclosingElement() instanceof TypeElement outer) {
      outermost = outer;
    }
    TreePath path = trees.getPath(outermost);
    if (path != null) {
      return Optional.of(lower(path.getCompilationUnit()));
    }
    if (type.isPlatform()) {
      return Optional.empty();
    }
    try {
      return type(type)
          .flatMap(
              info ->
                  classFiles
                      .read(element)
                      .map(bytes -> new ClassFileLowering(this, library).lower(info, bytes)));
    } catch (IllegalArgumentException newerThanAsm) {
      classFiles.reject(String.valueOf(newerThanAsm.getMessage()));
      return Optional.empty();
    }
  }
}
