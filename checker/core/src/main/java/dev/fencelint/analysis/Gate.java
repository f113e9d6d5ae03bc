package dev.fencelint.analysis;

import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.facts.Variable;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.index.CallGraph;
import dev.fencelint.index.FileCache;
import dev.fencelint.index.FileFacts;
import dev.fencelint.index.Outline;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeInfo;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Unit;
import dev.fencelint.link.Contract;
import dev.fencelint.threads.Roots;
import dev.fencelint.threads.Sharing;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Tells, with little inlining, where the default rules can find nothing.
 *
 * <p>A default finding needs, in the graph of its method, a loop that may spin, an access to a
 * variable that threads may share, or something that a rule starts from by itself: an atomic
 * access, a fence, a pause, a library's hand-off or a contract. A rule that starts from anything
 * else must add it in {@link Outline}.
 */
final class Gate {
  /** The fields that the graphs of one file may show to be shared, or whose contents they may. */
  private record Shown(Set<FieldRef> fields, boolean someArray) {
    /** One array may be in several fields. */
    boolean covers(FieldRef field) {
      return fields.contains(field) || (someArray && field.type().mayBeArray());
    }
  }

  private final FileCache files;
  private final Roots roots;
  private final Program program;
  private final Map<Unit, Shown> shown = new HashMap<>();
  private final Map<FieldRef, Boolean> sharedElsewhere = new HashMap<>();

  Gate(FileCache files, Roots roots) {
    this.files = files;
    this.roots = roots;
    this.program = files.linker().program();
  }

  /** The entry points of a file in which a default rule may find something. */
  List<MethodFacts> suspects(FileFacts file) {
    if (inheritsContract(file.unit())) {
      return file.methods();
    }
    CallGraph calls = file.callGraph();
    Shown here = shownIn(file.unit());
    Predicate<CallGraph.Vertex> isAnchor =
        vertex ->
            vertex.outline.startsRule
                || calls.maySpin(vertex)
                || mayAccessShared(vertex.outline, here);
    return file.methodsReaching(
        calls
            .showing(isAnchor)
            .or(
                vertex ->
                    vertex.outline.choosesMode
                        || (vertex.outline.involvesCallers && isAnchor.test(vertex))));
  }

  /**
   * Whether {@link Sharing} may find more than weak evidence about a field or its contents, in the
   * view of a file.
   */
  boolean mayBeShared(Variable variable, Unit viewed) {
    FieldRef field = variable.field().orElse(null);
    return field == null || shownIn(viewed).covers(field) || isSharedElsewhere(field);
  }

  private boolean mayAccessShared(Outline outline, Shown here) {
    for (FieldRef field : outline.fields) {
      if ((!field.is(Trait.FINAL) || field.type().mayBeArray())
          && (here.covers(field) || isSharedElsewhere(field))) {
        return true;
      }
    }
    return false;
  }

  private boolean isSharedElsewhere(FieldRef field) {
    Boolean known = sharedElsewhere.get(field);
    if (known == null) {
      known =
          Sharing.mayBeSharedByDeclaration(field, program)
              || AccessIndex.unitsNaming(field, program).stream()
                  .anyMatch(unit -> shownIn(unit).covers(field));
      sharedElsewhere.put(field, known);
    }
    return known;
  }

  private Shown shownIn(Unit unit) {
    Shown known = shown.get(unit);
    if (known == null) {
      known = survey(files.of(unit));
      shown.put(unit, known);
    }
    return known;
  }

  private Shown survey(FileFacts file) {
    Set<FieldRef> fields = new HashSet<>();
    boolean someArray = false;
    for (MethodFacts method :
        file.methodsAndHelpersAround(
            vertex ->
                vertex.outline.hasUnnamedAccess
                    || vertex.outline.mayLock
                    || roots.of(vertex.outline.method).isPresent())) {
      boolean isRoot = roots.of(method).isPresent();
      for (Node node : method.accesses()) {
        Site site = new Site(method, node);
        FieldRef field = site.variable().field().orElse(null);
        boolean isMutableField =
            node.access().target() instanceof FieldOf && !node.access().isFinal();
        if (field != null
            && (site.isAtomic()
                || (isMutableField && (isRoot || (node.writes() && site.isLocked()))))) {
          fields.add(field);
          someArray |= site.variable() instanceof Variable.Contents contents && contents.indexed();
        }
      }
    }
    return new Shown(fields, someArray);
  }

  private boolean inheritsContract(Unit unit) {
    for (TypeRef type : unit.types()) {
      for (TypeRef supertype : program.supertypes(type)) {
        Optional<TypeInfo> info =
            supertype.isPlatform() ? Optional.empty() : program.type(supertype);
        for (MethodRef method : info.map(TypeInfo::methods).orElse(List.of())) {
          if (Contract.isAmong(method.annotations())) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
