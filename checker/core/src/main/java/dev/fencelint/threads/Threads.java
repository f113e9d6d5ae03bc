package dev.fencelint.threads;

import dev.fencelint.facts.Site;
import dev.fencelint.facts.Variable;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.Operation;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The one answer to whether two accesses can run on two threads with nothing to order them. */
public final class Threads {
  private final AccessIndex index;
  private final Roots roots;
  private final Owners owners;
  private final Confinement confinement;
  private final Edges edges;
  private final Map<Site, Boolean> validated = new HashMap<>();

  public Threads(AccessIndex index, Roots roots, Owners owners, Confinement confinement) {
    this.index = index;
    this.roots = roots;
    this.owners = owners;
    this.confinement = confinement;
    this.edges = new Edges(roots);
  }

  /** The writes of other threads that a read may meet. */
  public Stream<Site> writersAgainst(Site load) {
    return index.writers(load.variable()).filter(store -> mayRace(store, load));
  }

  /** The reads of other threads that may meet a write. */
  public Stream<Site> readersAgainst(Site store) {
    return index.readers(store.variable()).filter(load -> mayRace(store, load));
  }

  public boolean mayRace(Site first, Site second) {
    return mayRace(first, second, first.variable());
  }

  /** Whether they race, if the ordering of one variable is left out of account. */
  public boolean mayRace(Site first, Site second, Variable ignored) {
    return mayOverlap(first, second)
        && !validated.computeIfAbsent(second, Threads::isValidated)
        && !edges.order(first, second, ignored);
  }

  /** Whether two threads can make the accesses to one place, with no lock to keep them apart. */
  public boolean mayOverlap(Site first, Site second) {
    return !(first.isPrivate()
        || second.isPrivate()
        || first.sharesLockWith(second)
        || differInIndex(first, second)
        || first.isInOtherObjectThan(second)
        || isHeader(second, first)
        || (confinement.isConfined(first) && confinement.isConfined(second))
        || takeTurns(first, second)
        || owners.areOneThreads(first, second));
  }

  /**
   * Whether a read is the owner's, is validated, or holds a lock that every writer in view holds.
   */
  public boolean isSafeWithoutAcquire(Site load) {
    return owners.isOwners(load)
        || isValidated(load)
        || (load.isLocked() && index.writers(load.variable()).allMatch(load::sharesLockWith));
  }

  /** Whether the holder is private, or the store holds a lock that every reader in view holds. */
  public boolean isSafeWithoutRelease(Site store) {
    return store.isPrivate()
        || (store.isLocked()
            && index.readers(store.variable()).findAny().isPresent()
            && index.readers(store.variable()).allMatch(store::sharesLockWith));
  }

  /**
   * Whether one access checks its thread, and the other is in a task that may well be given to that
   * thread.
   */
  public boolean mayBeOnCheckedThread(Site checked, Site task) {
    MethodRef entry = task.method().method();
    return confinement.isConfined(checked)
        && (entry.isLambda() || Roots.isTaskMethod(entry))
        && roots.of(task.method()).filter(root -> root.kind() != Root.Kind.GIVEN).isEmpty();
  }

  /** Whether an access is in a thread or task that is started in view. */
  public boolean isInRoot(Site site) {
    return roots.of(site.method()).isPresent();
  }

  /**
   * Whether one of two accesses is in a thread or task that is started in view, and the other is
   * not in the same.
   */
  public boolean areOnDifferentRoots(Site first, Site second) {
    return !roots.of(first.method()).equals(roots.of(second.method()));
  }

  /** Whether another thread may write the variable while this read runs. */
  public boolean mayChange(Site load) {
    return writersAgainst(load).findAny().isPresent() || hasOnlyUnseenWriters(load);
  }

  /** Whether a read must see the value that an earlier one acquired, since it is set only once. */
  public boolean isAcquiredAlready(Site load) {
    return load.graph()
            .dominators(load.node())
            .anyMatch(node -> load.samePlace(node) && node.access().mode().read().acquires())
        && isSetOnce(load);
  }

  /** Whether every path to an access acquires a variable. */
  public boolean acquiresBefore(Site site, Variable variable) {
    return edges.acquiresBefore(site, variable);
  }

  /** Whether a release, or a library's hand-off, comes after a store. */
  public boolean isReleasedLater(Site store) {
    return edges.isReleasedLater(store);
  }

  /** Whether a thread that receives through a library may thereby see a write. */
  public boolean isSent(Site write) {
    return edges.sendsAfter(write) || roots.of(write.method()).isPresent();
  }

  /**
   * Whether all writes in view set the variable by a CAS from its first value, and no others can.
   */
  public boolean isSetOnce(Site site) {
    return !AccessIndex.isOpen(site.variable())
        && index
            .writers(site.variable())
            .map(Site::access)
            .allMatch(
                write ->
                    write.isCas()
                        && (write.expected().equals(Value.NULL)
                            || write.expected().equals(Value.ZERO)));
  }

  /** Whether a read stands between the start and the validation of an optimistic read. */
  public static boolean isValidated(Site load) {
    return load.method()
            .calls(Role.OPTIMISTIC::equals)
            .anyMatch(node -> load.graph().precedes(node, load.node()))
        && load.method()
            .calls(Role.VALIDATE::equals)
            .anyMatch(node -> load.graph().reaches(load.node(), node));
  }

  public static boolean differInIndex(Site a, Site b) {
    Value first = a.access().target().index();
    Value second = b.access().target().index();
    return first instanceof Constant && second instanceof Constant && !first.equals(second);
  }

  /** Whether both are in tasks of one executor that has one thread. */
  public boolean takeTurns(Site first, Site second) {
    return roots
        .of(first.method())
        .flatMap(root -> roots.of(second.method()).filter(root::takesTurnsWith))
        .isPresent();
  }

  /** Whether no write is in view, though code out of view could make one. */
  private boolean hasOnlyUnseenWriters(Site load) {
    return !load.access().isPlain()
        && index.writers(load.variable()).findAny().isEmpty()
        && AccessIndex.isOpen(load.variable())
        && !owners.isOwners(load);
  }

  /** Constant indices into a caller's array name a header, which computed indices stay clear of. */
  private static boolean isHeader(Site load, Site store) {
    return load.variable().field().isEmpty()
        && load.access().via() == null
        && load.access().target().index() instanceof Constant
        && store.access().target().index() instanceof Operation;
  }
}
