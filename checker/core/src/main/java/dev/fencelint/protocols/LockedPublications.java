package dev.fencelint.protocols;

import dev.fencelint.facts.Site;
import dev.fencelint.flow.Provenance;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.threads.Evidence;
import dev.fencelint.threads.Guards;
import dev.fencelint.threads.Sharing;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the objects that are put in a plain field under a lock, for readers that take none on
 * purpose.
 */
public final class LockedPublications {
  /**
   * One such store.
   *
   * @param reader a load without the lock
   * @param isDoubleChecked whether that load is the first check of double-checked locking
   * @param isFirst whether no earlier store has the same fault, which one fix mends for all
   */
  public record Unlocked(
      Publication publication, Site reader, boolean isDoubleChecked, boolean isFirst) {
    public Scenario scenario() {
      return Scenario.handoverTo(publication.segment(), reader);
    }
  }

  private final AccessIndex index;
  private final Sharing sharing;
  private final Guards guards;
  private final Publications publications;
  private final Handovers handovers;

  public LockedPublications(
      AccessIndex index,
      Sharing sharing,
      Guards guards,
      Publications publications,
      Handovers handovers) {
    this.index = index;
    this.sharing = sharing;
    this.guards = guards;
    this.publications = publications;
    this.handovers = handovers;
  }

  public Optional<Unlocked> at(Site store) {
    return find(store)
        .map(
            found ->
                new Unlocked(
                    found.publication(),
                    found.reader(),
                    found.isDoubleChecked(),
                    index
                        .writers(store.variable())
                        .filter(other -> isEarlier(other, store))
                        .noneMatch(other -> find(other).isPresent())));
  }

  private static boolean isEarlier(Site other, Site store) {
    Span first = other.visibleSpan();
    Span second = store.visibleSpan();
    return first.file().equals(second.file()) && first.start() < second.start();
  }

  private Optional<Unlocked> find(Site store) {
    Evidence.Kind kind =
        store.isLocked() && !store.isPrivate()
            ? sharing.of(store.variable()).map(Evidence::kind).orElse(null)
            : null;
    return kind == Evidence.Kind.DOUBLE_CHECKED
        ? doubleChecked(store)
        : kind == Evidence.Kind.LOCKED ? copied(store) : Optional.empty();
  }

  /**
   * Whether both loads are in the method that does the double-checked locking, and no store of it
   * is reported.
   */
  public boolean isOnlyFaultOfCheck(Reloads.Reload reload) {
    Site tested = reload.tested();
    return guards
            .lazyStore(tested)
            .filter(
                store ->
                    store.isLocked()
                        && tested.visibleFrame().encloses(store.visibleFrame())
                        && tested.visibleFrame().encloses(reload.used().visibleFrame()))
            .isPresent()
        && index.writers(tested.variable()).noneMatch(store -> find(store).isPresent());
  }

  /** Whether a load is part of double-checked locking whose store is reported. */
  public boolean isInBrokenCheck(Site load) {
    return load.siblings().stream()
        .filter(Node::writes)
        .flatMap(node -> find(load.at(node)).stream())
        .anyMatch(Unlocked::isDoubleChecked);
  }

  private Optional<Unlocked> doubleChecked(Site store) {
    return store.siblings().stream()
        .map(store::at)
        .filter(
            load ->
                load.access().isLoad()
                    && !load.isLocked()
                    && !load.isPrivate()
                    && store.samePlace(load.node()))
        .filter(
            load ->
                guards.setWays(load).stream()
                    .anyMatch(set -> store.graph().dominates(set.sibling(), store.node())))
        .findFirst()
        .flatMap(
            load ->
                publications
                    .ofValue(store, Publications.Cover.UNFENCED)
                    .filter(
                        found ->
                            found.kind() != Publication.Kind.ACQUIRED_OBJECT
                                && found.data().node().id() > 0)
                    .map(found -> new Unlocked(found, load, true, true)));
  }

  /**
   * To copy what a field holds, rather than change it in place, is of use only to readers without
   * the lock.
   */
  private Optional<Unlocked> copied(Site store) {
    TypeRef type = store.access().type();
    boolean copies =
        (type.isArray() || type.packageName().equals("java.util"))
            && store.siblings().stream()
                .anyMatch(
                    load ->
                        load.access().isLoad()
                            && store.samePlace(load)
                            && store.graph().precedes(load, store.node())
                            && isCopied(store.at(load), store));
    return copies && index.writers(store.variable()).allMatch(Site::isLocked)
        ? handovers
            .unreleased(
                store,
                handover ->
                    handover.publication().kind() == Publication.Kind.FRESH_OBJECT
                        && !handover.follow().load().isLocked()
                        && sharing
                            .of(handover.follow().load())
                            .filter(why -> !why.weak())
                            .isPresent())
            .map(
                handover ->
                    new Unlocked(handover.publication(), handover.follow().load(), false, true))
        : Optional.empty();
  }

  /** Whether the loaded object, or an element of it, goes into the making of the stored one. */
  private static boolean isCopied(Site load, Site store) {
    Set<Value> copies = Provenance.origins(store.access().stored());
    Value old = load.node().result();
    return store
        .graph()
        .before(store.node())
        .anyMatch(
            node ->
                node.event() instanceof Call call
                    ? call.operands().contains(old)
                        && (copies.contains(node.result()) || copies.contains(call.receiver()))
                    : node.writes()
                        && copies.contains(node.access().target().holder())
                        && node.access().stored() instanceof Result element
                        && element.node().reads()
                        && element.node().access().target().holder().equals(old));
  }
}
