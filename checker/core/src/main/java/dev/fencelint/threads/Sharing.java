package dev.fencelint.threads;

import dev.fencelint.facts.Site;
import dev.fencelint.facts.Variable;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeInfo;
import dev.fencelint.link.Contract;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the evidence that threads share a variable. */
public final class Sharing {
  private static final Set<String> SHARED_FIELD = Set.of("Shared", "LazyInit");

  private final AccessIndex index;
  private final Races races;
  private final Confinement confinement;
  private final LazyFields lazyFields;
  private final Predicate<Variable> mayBeShared;
  private final boolean wantsWeakEvidence;
  private final Map<Variable, Optional<Evidence>> evidence = new HashMap<>();
  private final Map<Variable, Boolean> plainlyWritten = new HashMap<>();

  /** The predicate is a quick test, which spares most variables a look at their sites. */
  public Sharing(
      AccessIndex index,
      Guards guards,
      Races races,
      Confinement confinement,
      Predicate<Variable> mayBeShared,
      boolean wantsWeakEvidence) {
    this.index = index;
    this.races = races;
    this.confinement = confinement;
    this.lazyFields = new LazyFields(index, guards);
    this.mayBeShared = mayBeShared;
    this.wantsWeakEvidence = wantsWeakEvidence;
  }

  public boolean wantsWeakEvidence() {
    return wantsWeakEvidence;
  }

  /** Why this access may meet another thread's; empty if there is no sign of it that is wanted. */
  public Optional<Evidence> of(Site site) {
    Variable variable = site.variable();
    if (site.access().isFinal()
        || isGuarded(variable)
        || !(site.isAtomic() || mayBeShared.test(variable))
        || site.isPrivate()) {
      return Optional.empty();
    } else if (site.isAtomic()) {
      return Evidence.of(Evidence.Kind.ATOMIC, Optional.empty());
    }
    Optional<Evidence> found = of(variable);
    if (found.filter(why -> why.kind().compareTo(Evidence.Kind.THREADS) < 0).isPresent()) {
      return found;
    }
    return raceOf(site)
        .flatMap(
            race ->
                race.roots().isEmpty()
                    ? Evidence.of(Evidence.Kind.ANNOTATED, Optional.empty())
                    : Evidence.of(
                        Evidence.Kind.THREADS,
                        Optional.of(site.equals(race.read()) ? race.write() : race.read())))
        .or(
            () ->
                found.map(
                    why ->
                        why.kind() == Evidence.Kind.LOCKED
                                && (site.isLocked() || confinement.mayBeCovered(site))
                            ? why.weakened()
                            : why))
        .filter(why -> !why.weak() || wantsWeakEvidence);
  }

  /**
   * The race of an access to a field that is never accessed atomically, nor declared to be shared.
   */
  public Optional<Race> raceOf(Site site) {
    Variable variable = site.variable();
    return variable instanceof Variable.Field
            && !site.isAtomic()
            && !isGuarded(variable)
            && mayBeShared.test(variable)
            && !site.isPrivate()
            && of(variable).filter(why -> why.kind().compareTo(Evidence.Kind.THREADS) < 0).isEmpty()
        ? races.of(site)
        : Optional.empty();
  }

  /** The evidence about a variable as a whole, however weak. */
  public Optional<Evidence> of(Variable variable) {
    Optional<Evidence> known = evidence.get(variable);
    if (known == null) {
      known =
          mayBeShared.test(variable) && !isGuarded(variable) ? find(variable) : Optional.empty();
      evidence.put(variable, known);
    }
    return known;
  }

  /** Whether some access to the variable of this one is atomic, or it is declared to be shared. */
  public boolean isDeliberate(Site site) {
    return (site.isAtomic()
            || isDeclared(site.variable())
            || of(site.variable())
                .filter(found -> found.kind() == Evidence.Kind.ATOMIC)
                .isPresent())
        && of(site).isPresent();
  }

  /** Whether a variable is declared to be shared, with no mention of a benign race. */
  public static boolean isDeclared(Variable variable) {
    return variable.isDeclared(Contract.PUBLISHED)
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
                index
                        .writers(variable)
                        .anyMatch(store -> store.access().isPlain() && !store.isAtomic())
                    && index.readers(variable).anyMatch(load -> load.access().isPlain()));
  }

  /**
   * Whether a field, or its contents, can have strong evidence that needs no atomic call, lock or
   * thread.
   */
  public static boolean mayBeSharedByDeclaration(FieldRef field, Program program) {
    return field.is(Trait.VOLATILE)
        || Contract.isAmong(field.annotations())
        || !Collections.disjoint(field.annotations(), SHARED_FIELD)
        || (!field.is(Trait.FINAL)
            && program.type(field.owner()).filter(Races::isThreadSafe).isPresent());
  }

  private static boolean isGuarded(Variable variable) {
    return variable instanceof Variable.Field of
        && of.declared().annotations().contains("GuardedBy");
  }

  private Optional<Evidence> find(Variable variable) {
    Optional<Site> atomic =
        index.sites(variable).stream()
            .filter(Site::isAtomic)
            .max(Comparator.comparing(site -> !site.access().isPlain()));
    if (atomic.isPresent()) {
      return Evidence.of(Evidence.Kind.ATOMIC, atomic);
    } else if (variable.isDeclared(Contract.PUBLISHED)) {
      return Evidence.of(Evidence.Kind.ANNOTATED, Optional.empty());
    }
    if (!(variable instanceof Variable.Field named)) {
      return Optional.empty();
    } else if (!Collections.disjoint(named.declared().annotations(), SHARED_FIELD)) {
      return Evidence.of(Evidence.Kind.ANNOTATED, Optional.empty());
    }
    return index
        .linker()
        .program()
        .type(named.declared().owner())
        .flatMap(owner -> ofPlainField(named, owner));
  }

  private Optional<Evidence> ofPlainField(Variable.Field field, TypeInfo owner) {
    Optional<Site> locked = index.writers(field).filter(Site::isLocked).findFirst();
    if (locked.map(lazyFields::isSetByConstructor).orElse(!wantsWeakEvidence)) {
      return Optional.empty();
    }
    Stream<Evidence> lazy =
        index
            .readers(field)
            .filter(load -> !load.isLocked())
            .flatMap(load -> lazyFields.evidence(load, field.declared(), owner).stream());
    return Stream.concat(
            lazy, locked.flatMap(store -> Evidence.of(Evidence.Kind.LOCKED, locked)).stream())
        .min(Comparator.comparing(Evidence::kind))
        .or(
            () ->
                isLoneBesideAtomics(field, owner)
                    ? Evidence.of(Evidence.Kind.CONCURRENT_CLASS, index.writers(field).findFirst())
                    : Optional.empty());
  }

  /** Whether the class gives every other mutable field an ordering of its own. */
  private static boolean isLoneBesideAtomics(Variable.Field field, TypeInfo owner) {
    return LazyFields.hasConcurrentMember(owner)
        && owner.fields().stream()
            .allMatch(
                other ->
                    other.equals(field.declared())
                        || other.is(Trait.FINAL)
                        || other.is(Trait.VOLATILE)
                        || other.is(Trait.STATIC));
  }
}
