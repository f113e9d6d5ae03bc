package dev.fencelint.index;

import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.facts.Variable;
import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.Body;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Order;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.Unit;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.link.Linker;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The accesses to each variable, for the check of one file. They come from every file of the
 * compilation that names the variable, so they are the same in any order of files.
 */
public final class AccessIndex {
  /**
   * A field that more files name is that of a general-purpose class, and one user's objects say
   * nothing of another's.
   */
  private static final int MOST_USERS = 24;

  private final FileCache cache;
  private final Program program;
  private final FileFacts file;
  private final Heirs heirs;
  private final Map<Variable, List<FileFacts>> files = new HashMap<>();
  private final Map<Variable, List<Variable>> names = new HashMap<>();
  private final Map<Variable, List<Site>> sites = new HashMap<>();
  private final Map<Variable, List<Site>> writers = new HashMap<>();
  private final Map<Variable, List<Site>> readers = new HashMap<>();

  public AccessIndex(FileCache cache, Unit unit) {
    this.cache = cache;
    this.program = cache.linker().program();
    this.file = cache.of(unit);
    this.heirs = new Heirs(program, unit);
  }

  /** The file that is being checked. */
  public FileFacts file() {
    return file;
  }

  public FileFacts fileOf(MethodFacts method) {
    return program.unit(method.method().owner()).map(cache::of).orElse(file);
  }

  public Linker linker() {
    return cache.linker();
  }

  public List<Site> sites(Variable variable) {
    List<Site> known = sites.get(variable);
    if (known == null) {
      known = names(variable).stream().flatMap(this::sitesByName).toList();
      sites.put(variable, known);
    }
    return known;
  }

  /** The writes to a variable that other threads may see happen. */
  public Stream<Site> writers(Variable variable) {
    return writers.computeIfAbsent(variable, any -> visible(variable, Access::writes)).stream();
  }

  public Stream<Site> readers(Variable variable) {
    return readers.computeIfAbsent(variable, any -> visible(variable, Access::reads)).stream();
  }

  /** The writes to a variable, and the calls that add to it where it is a concurrent collection. */
  public Stream<Site> changes(Variable variable) {
    return Stream.concat(writers(variable), calls(variable, Role::adds));
  }

  /** The calls on a concurrent collection that play a wanted role. */
  public Stream<Site> calls(Variable collection, Predicate<Role> wanted) {
    return filesOf(collection).stream().flatMap(each -> each.calls(collection, wanted));
  }

  /**
   * Whether the source of the class that declares a variable is in view, and not just its class
   * file.
   */
  public boolean hasSource(Variable variable) {
    return variable
        .field()
        .flatMap(field -> program.unit(field.owner()))
        .map(home -> home.bodies().stream().anyMatch(Body::hasSource))
        .orElse(true);
  }

  /** Whether code out of view can access a variable. */
  public static boolean isOpen(Variable variable) {
    return variable.field().filter(field -> field.is(Trait.PRIVATE)).isEmpty();
  }

  /** The source files that can name a field, the one that declares it first. */
  public static List<Unit> unitsNaming(FieldRef field, Program program) {
    Set<Unit> units = new LinkedHashSet<>();
    program.unit(field.owner()).ifPresent(units::add);
    if (!field.is(Trait.PRIVATE)
        && program.countMentioning(field.owner(), field.name(), field.is(Trait.EXPORTED))
            <= MOST_USERS) {
      units.addAll(program.filesMentioning(field.owner(), field.name(), field.is(Trait.EXPORTED)));
    }
    return List.copyOf(units);
  }

  private List<Site> visible(Variable variable, Predicate<Access> wanted) {
    return sites(variable).stream()
        .filter(site -> wanted.test(site.access()) && !site.isPrivate())
        .toList();
  }

  private Stream<Site> sitesByName(Variable variable) {
    return filesOf(variable).stream()
        .flatMap(
            each ->
                each.equals(file)
                    ? each.sites(variable).stream()
                    : each.nearestSites(variable).stream().filter(this::counts));
  }

  /**
   * Another file's accessor, or its package's helper, says nothing that its calls in this file do
   * not say better.
   */
  private boolean counts(Site elsewhere) {
    MethodRef method = elsewhere.method().method();
    return !((elsewhere.isBareAccessor() || !method.is(Trait.EXPORTED)) && file.inlines(method))
        && heirs.mayMeet(elsewhere);
  }

  private List<FileFacts> filesOf(Variable variable) {
    List<FileFacts> known = files.get(variable);
    if (known == null) {
      Set<Unit> units = new LinkedHashSet<>(List.of(file.unit()));
      FieldRef field = variable.field().orElse(null);
      if (field != null) {
        units.addAll(unitsNaming(field, program));
        addIndirect(variable, field, units);
      }
      known = units.stream().map(cache::of).toList();
      files.put(variable, known);
    }
    return known;
  }

  /**
   * Adds the files that reach a variable through a handle of another file, or through an accessor
   * if its modes are chosen by hand.
   */
  private void addIndirect(Variable variable, FieldRef field, Set<Unit> units) {
    for (Unit unit : List.copyOf(units)) {
      unit.types().stream()
          .flatMap(type -> program.type(type).stream())
          .flatMap(type -> type.fields().stream())
          .filter(
              handle ->
                  !handle.is(Trait.PRIVATE)
                      && linker().handles().fieldBehind(handle).equals(Optional.of(field)))
          .forEach(
              handle ->
                  units.addAll(
                      program.filesMentioning(
                          handle.owner(), handle.name(), handle.is(Trait.EXPORTED))));
    }
    List<Site> near =
        units.stream().flatMap(unit -> cache.of(unit).nearestSites(variable).stream()).toList();
    Deque<Site> pending =
        new ArrayDeque<>(near.stream().anyMatch(AccessIndex::hasChosenMode) ? near : List.of());
    while (!pending.isEmpty()) {
      Site site = pending.remove();
      MethodRef accessor = site.method().method();
      if (!accessor.is(Trait.PRIVATE) && site.isBareAccessor()) {
        for (Unit user :
            program.filesMentioning(
                accessor.owner(), accessor.name(), accessor.is(Trait.EXPORTED))) {
          if (units.add(user)) {
            pending.addAll(cache.of(user).nearestSites(variable));
          }
        }
      }
    }
  }

  private static boolean hasChosenMode(Site site) {
    AccessMode mode = site.access().mode();
    return site.isAtomic()
        && Stream.of(mode.read(), mode.write())
            .anyMatch(order -> order != Order.NONE && order != Order.VOLATILE)
        && !site.isPrivate();
  }

  /**
   * An array that a constructor puts in two fields, as a producer's and a consumer's, has two
   * names.
   */
  public List<Variable> names(Variable variable) {
    return variable instanceof Variable.Contents contents
            && contents.holder() instanceof Variable.Field holder
        ? names.computeIfAbsent(variable, any -> namesOf(contents, holder))
        : List.of(variable);
  }

  private List<Variable> namesOf(Variable.Contents contents, Variable.Field holder) {
    Stream<Variable> others =
        Stream.concat(
                Stream.of(file), program.unit(holder.declared().owner()).map(cache::of).stream())
            .distinct()
            .flatMap(each -> each.nearestSites(holder).stream())
            .filter(
                site ->
                    site.method().isConstructing() || site.node().frame().method().isInitializer())
            .flatMap(AccessIndex::sameContent)
            .map(
                other ->
                    new Variable.Contents(other.variable(), contents.indexed(), contents.member()));
    return Stream.concat(Stream.of(contents), others).distinct().toList();
  }

  private static Stream<Site> sameContent(Site site) {
    Value object = content(site);
    return object instanceof Result || object instanceof FinalField
        ? site.method().accesses().stream()
            .map(site::at)
            .filter(
                other ->
                    other.access().target() instanceof FieldOf && content(other).equals(object))
        : Stream.empty();
  }

  private static Value content(Site site) {
    Access access = site.access();
    return access.writes()
        ? access.stored()
        : access.isFinal() && access.target() instanceof FieldOf of
            ? new FinalField(of.holder(), of.field())
            : site.node().result();
  }
}
