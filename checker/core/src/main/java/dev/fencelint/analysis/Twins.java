package dev.fencelint.analysis;

import dev.fencelint.ir.Event.Access;

/** Recognises classes that offer one variable in several modes, and leave the choice to callers. */
public final class Twins {
  private final View view;

  Twins(View view) {
    this.view = view;
  }

  /** Whether a method is a relaxed accessor beside an ordered one for the same variable. */
  public boolean hasOrderedTwin(Site site) {
    Access access = site.access();
    return site.isBareAccessor()
        && view.sites(site.variable()).stream()
            .filter(twin -> twin.access().writes() == access.writes())
            .filter(
                twin ->
                    access.writes()
                        ? twin.access().mode().write().releases()
                        : twin.access().mode().read().acquires())
            .anyMatch(
                twin -> twin.isBareAccessor() || !twin.visibleFrame().equals(twin.node().frame()));
  }
}
