package dev.fencelint.analysis;

import dev.fencelint.analysis.Publications.Cover;
import dev.fencelint.ir.Folding;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Pairs the stores that publish data with the loads that are followed to it. */
public final class Handovers {
  /** More rivals of one access than this add time and no new kind of answer. */
  private static final int MOST_RIVALS = 24;

  private final View view;

  Handovers(View view) {
    this.view = view;
  }

  /** A follow of a relaxed read, with no acquire before it, to what one of the stores published. */
  public Optional<Handover> unacquired(Site load, Predicate<Site> publishers) {
    Predicate<Site> wanted = publishers.and(this::mayPublish);
    if (!load.access().yieldsValue() || view.writers(load.variable()).noneMatch(wanted)) {
      return Optional.empty();
    }
    List<Site> stores =
        view.races().writersAgainst(load).filter(wanted).limit(MOST_RIVALS).toList();
    if (stores.isEmpty()) {
      return Optional.empty();
    }
    Function<Follow, Optional<Publication>> source =
        follow ->
            stores.stream()
                .flatMap(store -> reached(follow, store, Cover.ALL_PATHS).stream())
                .min(Comparator.comparing(Publication::kind));
    return view.follows()
        .firstUnacquired(load, follow -> source.apply(follow).isPresent())
        .map(follow -> new Handover(source.apply(follow).orElseThrow(), follow));
  }

  /** What a relaxed store publishes with no release fence before it, and a reader that follows. */
  public Optional<Handover> unreleased(Site store, Predicate<Handover> accepted) {
    if (!mayPublish(store)) {
      return Optional.empty();
    }
    Function<Follow, Optional<Handover>> pair =
        follow ->
            reached(follow, store, Cover.UNFENCED)
                .map(publication -> new Handover(publication, follow))
                .filter(accepted);
    return view.races()
        .readersAgainst(store)
        .sorted(Comparator.comparing(load -> !load.access().mode().read().acquires()))
        .limit(MOST_RIVALS)
        .flatMap(load -> view.follows().all(load).stream())
        .flatMap(follow -> pair.apply(follow).stream())
        .findFirst();
  }

  private boolean mayPublish(Site store) {
    Publications publications = view.publications();
    return !store.isAtCallersOffset()
        && !(store.access().isPlain() && view.sharing().isMixedMemory(store))
        && (publications.ofValue(store, Cover.ALL_PATHS).isPresent()
            || publications.followsWrites(store));
  }

  /** Among plain words, only one that passes a tag test is known to be an atomic one. */
  private Optional<Publication> reached(Follow follow, Site store, Cover cover) {
    Site load = follow.load();
    if (load.access().isPlain() && view.sharing().isMixedMemory(load)) {
      boolean tagged = Graph.origins(store.access().stored()).stream().anyMatch(Folding::isTagged);
      if (!tagged
          || follow.trail().facts().stream().noneMatch(fact -> fact.masks(load.node().result()))) {
        return Optional.empty();
      }
    }
    return view.pairings().reachedBy(follow, store, cover);
  }
}
