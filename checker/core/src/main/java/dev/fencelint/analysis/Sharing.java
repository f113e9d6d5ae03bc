package dev.fencelint.analysis;

import dev.fencelint.analysis.Evidence.Kind;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeInfo;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Parameter;
import dev.fencelint.ir.Value.Result;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the evidence that threads share a variable. */
public final class Sharing {
  static final Set<String> SHARED_FIELD = Set.of("Shared", "LazyInit");
  static final Set<String> SHARED_CLASS = Set.of("ThreadSafe", "Immutable");

  /**
   * How many more methods may go without the lock than take it, in a class that means to be safe.
   */
  private static final int SPARE_READERS = 1;

  /** The same for double-checked locking, whose one method counts as going without. */
  private static final int SPARE_CHECKERS = 3;

  private final View view;
  private final Excuses excuses = new Excuses();
  private final Map<Variable, Optional<Evidence>> evidence = new HashMap<>();
  private final Map<Variable, Boolean> plainlyWritten = new HashMap<>();

  Sharing(View view) {
    this.view = view;
  }

  /** Why this access may meet another thread's; empty if there is no sign of it that is wanted. */
  public Optional<Evidence> of(Site site) {
    if (site.access().isFinal() || isGuarded(site.variable())) {
      return Optional.empty();
    }
    Optional<Evidence> found =
        site.isAtomic()
            ? Optional.of(new Evidence(Kind.ATOMIC, false, Optional.empty()))
            : of(site.variable());

    return found
        .filter(any -> !site.isPrivate())
        .map(
            why ->
                (why.kind() == Kind.LOCKED
                        ? excuses.cover(site)
                        : why.kind() == Kind.LAZY_STATIC && storesReference(site))
                    ? new Evidence(why.kind(), true, why.site())
                    : why)
        .filter(why -> !why.weak() || view.wantsWeakEvidence());
  }

  /** Whether some access to the variable of this one is atomic, or it is declared to be shared. */
  public boolean isDeliberate(Site site) {
    return of(site)
        .filter(found -> found.kind() == Kind.ATOMIC || isDeclared(site.variable()))
        .isPresent();
  }

  /** Whether a variable is declared to be shared, with no mention of a benign race. */
  public static boolean isDeclared(Variable variable) {
    return Contract.PUBLISHED.isOn(variable)
        || (variable instanceof Variable.Field of
            && of.declared().annotations().contains("Shared"));
  }

  /** Whether an array holds plain data beside its atomic words, as a heap or a buffer does. */
  public boolean isMixedMemory(Site site) {
    Access access = site.access();
    return access.target() instanceof ElementOf
        && access.type().isPrimitive()
        && plainlyWritten.computeIfAbsent(
            site.variable(),
            variable ->
                view.writers(variable)
                        .anyMatch(store -> store.access().isPlain() && !store.isAtomic())
                    && view.readers(variable).anyMatch(load -> load.access().isPlain()));
  }

  /** A soft or weak reference that is seen half built only looks cleared. */
  private static boolean storesReference(Site site) {
    return site.access().writes() && site.access().type().isReferenceObject();
  }

  private static boolean isGuarded(Variable variable) {
    return variable instanceof Variable.Field of
        && of.declared().annotations().contains("GuardedBy");
  }

  private Optional<Evidence> of(Variable variable) {
    Optional<Evidence> known = evidence.get(variable);
    if (known == null) {
      known = find(variable);
      evidence.put(variable, known);
    }
    return known;
  }

  private Optional<Evidence> find(Variable variable) {
    Optional<Site> atomic =
        view.sites(variable).stream()
            .filter(Site::isAtomic)
            .max(Comparator.comparing(site -> !site.access().isPlain()));
    if (atomic.isPresent()) {
      return Optional.of(new Evidence(Kind.ATOMIC, false, atomic));
    }
    if (Contract.PUBLISHED.isOn(variable)) {
      return Optional.of(new Evidence(Kind.ANNOTATED, false, Optional.empty()));
    }
    if (!(variable instanceof Variable.Field named)) {
      return Optional.empty();
    }
    FieldRef field = named.declared();
    Optional<TypeInfo> owner = view.program().type(field.owner());
    if (!Collections.disjoint(field.annotations(), SHARED_FIELD)) {
      return Optional.of(new Evidence(Kind.ANNOTATED, false, Optional.empty()));
    }
    List<Site> writers = view.writers(variable).toList();
    if (writers.isEmpty() || owner.isEmpty() || !mayShow(field, owner.get(), writers)) {
      return Optional.empty();
    }
    return view.readers(variable)
        .filter(load -> !load.isLocked())
        .flatMap(load -> lazy(load, field, owner.get()).stream())
        .min(Comparator.comparing(Evidence::kind))
        .filter(lazy -> !lazy.weak() || !writers.stream().allMatch(Site::isLocked))
        .or(() -> locked(variable, writers, owner.get()));
  }

  /**
   * Whether there can be evidence that is wanted, which spares most fields a look at their readers.
   */
  private boolean mayShow(FieldRef field, TypeInfo owner, List<Site> writers) {
    return view.wantsWeakEvidence()
        || field.is(Trait.STATIC)
        || !Collections.disjoint(owner.annotations(), SHARED_CLASS)
        || writers.stream()
            .anyMatch(
                store ->
                    store.isLocked()
                        || (field.type().isPrimitive()
                            && (isHashCode(store.method().method())
                                || isHashCode(store.visibleFrame().method()))));
  }

  private Optional<Evidence> lazy(Site load, FieldRef field, TypeInfo owner) {
    Guards guards = view.guards();
    if (load.graph()
        .dominators(load.node())
        .anyMatch(node -> load.samePlace(node) && node.access().writes())) {
      return Optional.empty();
    }
    Optional<Site> store =
        guards
            .lazyStore(load)
            .or(() -> field.is(Trait.STATIC) ? guards.renewal(load) : Optional.empty());
    if (store
        .filter(set -> !set.isLocked() && set.access().stored() instanceof Parameter)
        .isPresent()) {
      return Optional.empty();
    }
    if (store.isEmpty()) {
      return guards.setWays(load).stream().anyMatch(way -> guards.delegatesSetting(load, way))
          ? Optional.of(
              new Evidence(Kind.LAZY_STATIC, false, view.writers(load.variable()).findFirst()))
          : Optional.empty();
    }
    MethodRef method = store.get().visibleFrame().method();
    Kind kind;
    if (store.get().isLocked()) {
      kind = Kind.DOUBLE_CHECKED;
    } else if (field.is(Trait.STATIC)) {
      kind = Kind.LAZY_STATIC;
    } else if (field.type().isPrimitive()
        && (isHashCode(method) || isHashCode(load.method().method()))) {
      kind = Kind.HASH_CACHE;
    } else if (isDeclaredShared(owner, load.variable())) {
      kind = Kind.ANNOTATED;
    } else if (hasConcurrentMember(owner)) {
      kind = Kind.CONCURRENT_CLASS;
    } else if (owner.fields().stream()
        .allMatch(
            other -> other.equals(field) || other.is(Trait.FINAL) || other.is(Trait.STATIC))) {
      kind = Kind.IMMUTABLE_CLASS;
    } else {
      return Optional.empty();
    }
    return Optional.of(
        new Evidence(
            kind,
            kind == Kind.CONCURRENT_CLASS
                || kind == Kind.IMMUTABLE_CLASS
                || (kind == Kind.LAZY_STATIC && isFilledWithoutLock(load, store.get()))
                || (kind == Kind.DOUBLE_CHECKED
                    && !field.is(Trait.STATIC)
                    && !isMostlyLocked(load.variable(), SPARE_CHECKERS)),
            store));
  }

  /**
   * Whether every caller goes on to add to a plain collection there, which no ordering would make
   * safe for several threads.
   */
  private boolean isFilledWithoutLock(Site load, Site store) {
    if (!(store.access().stored() instanceof Result made
            && made.node().event() instanceof New created)
        || created.type().packageName().startsWith("java.util.concurrent")) {
      return false;
    }
    return view.guards().setWays(load).stream()
        .flatMap(set -> load.graph().after(set, node -> true))
        .anyMatch(
            node ->
                node.event() instanceof Call call
                    && call.role() == Role.NONE
                    && call.receiverType().packageName().equals("java.util")
                    && LateWrites.FILLS.matcher(call.method().name()).matches()
                    && !load.at(node).isLocked()
                    && isInside(call.receiver(), load));
  }

  /** Whether a value is the object in a variable, or one in a field of that object. */
  private static boolean isInside(Value value, Site variable) {
    Value holder =
        value instanceof FinalField held
            ? held.holder()
            : value instanceof Result read && read.node().event() instanceof Access access
                ? access.target().holder()
                : value;
    return Stream.of(value, holder)
        .flatMap(each -> Graph.origins(each).stream())
        .anyMatch(origin -> origin instanceof Result load && variable.samePlace(load.node()));
  }

  /**
   * Where some writers hold no lock, or most methods that use the variable hold none, callers out
   * of view hold it or none need to.
   */
  private Optional<Evidence> locked(Variable variable, List<Site> writers, TypeInfo owner) {
    Optional<Site> locked = writers.stream().filter(Site::isLocked).findFirst();
    if (locked.isEmpty() && isDeclaredShared(owner, variable)) {
      return Optional.of(new Evidence(Kind.ANNOTATED, false, Optional.empty()));
    }
    return locked.map(
        store ->
            new Evidence(
                Kind.LOCKED,
                !writers.stream().allMatch(Site::isLocked)
                    || !(isMostlyLocked(variable, SPARE_READERS)
                        || writers.stream().anyMatch(Sharing::resetsUnderOwnLock)),
                locked));
  }

  /**
   * Whether a lock is taken only to read a variable and clear it, which shows that it is for that
   * variable.
   */
  private static boolean resetsUnderOwnLock(Site store) {
    List<Node> section =
        store.graph().nodes().stream()
            .filter(node -> node.frame().equals(store.node().frame()) && store.at(node).isLocked())
            .filter(
                node ->
                    node.event() instanceof Call
                        || (node.event() instanceof Access access && !access.isFinal()))
            .toList();
    return store.access().stored().equals(Value.NULL)
        && section.stream().allMatch(store::sameVariable)
        && section.stream().anyMatch(node -> node.access().reads());
  }

  /**
   * A thread-safe class that writes a field in its tasks confines it to the executor that runs
   * them.
   */
  private boolean isDeclaredShared(TypeInfo owner, Variable variable) {
    return !Collections.disjoint(owner.annotations(), SHARED_CLASS)
        && view.writers(variable).map(store -> store.method().method()).noneMatch(Sharing::isTask);
  }

  private static boolean isTask(MethodRef method) {
    return method.isLambda()
        || (method.parameters().isEmpty() && method.name().matches("run|call"));
  }

  /**
   * Whether few of the methods that use a variable do so without a lock, beside those that take
   * one. It must hold for the methods that name the variable, and for those that reach them.
   */
  private boolean isMostlyLocked(Variable variable, int spare) {
    return Stream.<Function<Site, MethodRef>>of(
            site -> site.visibleFrame().method(), site -> site.method().method())
        .allMatch(
            user -> {
              Collection<Boolean> locked =
                  view.sites(variable).stream()
                      .filter(site -> !site.isPrivate())
                      .collect(Collectors.toMap(user, Site::isLocked, Boolean::logicalAnd))
                      .values();
              return Collections.frequency(locked, false)
                  <= Collections.frequency(locked, true) + spare;
            });
  }

  static boolean isHashCode(MethodRef method) {
    return method.name().equals("hashCode") && method.parameters().isEmpty();
  }

  private static boolean hasConcurrentMember(TypeInfo type) {
    return type.fields().stream().anyMatch(field -> field.is(Trait.VOLATILE))
        || type.methods().stream().anyMatch(method -> method.is(Trait.SYNCHRONIZED));
  }
}
