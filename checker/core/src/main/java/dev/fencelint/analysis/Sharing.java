package dev.fencelint.analysis;

import dev.fencelint.analysis.Evidence.Kind;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeInfo;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the evidence that threads share a variable. */
public final class Sharing {
  private static final Set<String> SHARED_FIELD = Set.of("Shared", "LazyInit");
  private static final Set<String> SHARED_CLASS = Set.of("ThreadSafe", "Immutable");

  private final View view;
  private final LockedFields lockedFields;
  private final LazyFields lazyFields;
  private final Excuses excuses = new Excuses();
  private final Map<Variable, Optional<Evidence>> evidence = new HashMap<>();
  private final Map<Variable, Boolean> plainlyWritten = new HashMap<>();

  Sharing(View view) {
    this.view = view;
    this.lockedFields = new LockedFields(view);
    this.lazyFields = new LazyFields(view, lockedFields);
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
    if (!view.mayBeShared(variable)) {
      return Optional.empty();
    }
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
        .flatMap(load -> lazyFields.evidence(load, field, owner.get()).stream())
        .min(Comparator.comparing(Evidence::kind))
        .filter(lazy -> !lazy.weak() || !writers.stream().allMatch(Site::isLocked))
        .or(() -> lockedFields.evidence(variable, writers))
        .or(
            () ->
                isDeclaredShared(owner.get(), variable)
                    ? Optional.of(new Evidence(Kind.ANNOTATED, false, Optional.empty()))
                    : Optional.empty());
  }

  /**
   * Whether there can be evidence that is wanted, which spares most fields a look at their readers.
   */
  private boolean mayShow(FieldRef field, TypeInfo owner, List<Site> writers) {
    return view.wantsWeakEvidence()
        || field.is(Trait.STATIC)
        || !Collections.disjoint(owner.annotations(), SHARED_CLASS)
        || writers.stream().anyMatch(Sharing::isTellingWrite);
  }

  /**
   * Whether a field, or its contents, can have evidence that needs no atomic call and no {@link
   * #isTellingWrite telling write}.
   */
  static boolean mayBeSharedByDeclaration(FieldRef field, Program program) {
    if (field.is(Trait.VOLATILE)
        || Contract.isAmong(field.annotations())
        || !Collections.disjoint(field.annotations(), SHARED_FIELD)) {
      return true;
    }
    return !field.is(Trait.FINAL)
        && (field.is(Trait.STATIC)
            || program
                .type(field.owner())
                .filter(owner -> !Collections.disjoint(owner.annotations(), SHARED_CLASS))
                .isPresent());
  }

  /** Whether an access writes a field under a lock, or caches a hash code in it. */
  static boolean isTellingWrite(Site site) {
    Access access = site.access();
    return access.writes()
        && !access.isFinal()
        && access.target() instanceof FieldOf of
        && (site.isLocked()
            || (of.field().type().isPrimitive()
                && (isHashCode(site.method().method())
                    || isHashCode(site.visibleFrame().method()))));
  }

  /**
   * A thread-safe class that writes a field in its tasks confines it to the executor that runs
   * them.
   */
  boolean isDeclaredShared(TypeInfo owner, Variable variable) {
    return !Collections.disjoint(owner.annotations(), SHARED_CLASS)
        && view.writers(variable).map(store -> store.method().method()).noneMatch(Sharing::isTask);
  }

  private static boolean isTask(MethodRef method) {
    return method.isLambda()
        || (method.parameters().isEmpty() && method.name().matches("run|call"));
  }

  static boolean isHashCode(MethodRef method) {
    return method.name().equals("hashCode") && method.parameters().isEmpty();
  }
}
