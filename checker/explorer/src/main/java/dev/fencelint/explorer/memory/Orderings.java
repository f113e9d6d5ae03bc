package dev.fencelint.explorer.memory;

/** Sees each ordered access and fence before it is made, and may give it a weaker mode. */
public interface Orderings {
  Orderings AS_WRITTEN = (actor, mode, isFence) -> mode;

  /** The mode to use. A fence with neither side is left out. */
  Mode apply(Actor actor, Mode mode, boolean isFence);
}
