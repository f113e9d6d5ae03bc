package dev.fencelint.explorer.memory;

/** Sees each ordered access and fence before it is made, and may give it a weaker mode. */
public interface Orderings {
  Orderings AS_WRITTEN = (actor, mode, isFence) -> mode;

  /**
   * Whether {@code java.util.concurrent} gets only the orderings that it asks for. It relies on
   * more, such as a CAS that is a full fence, so as a rule it runs as it does on x86.
   */
  default boolean isStrictWithJdk() {
    return false;
  }

  /** The same, but {@link #isStrictWithJdk}. */
  default Orderings strictWithJdk() {
    Orderings modes = this;
    return new Orderings() {
      @Override
      public Mode apply(Actor actor, Mode mode, boolean isFence) {
        return modes.apply(actor, mode, isFence);
      }

      @Override
      public boolean isStrictWithJdk() {
        return true;
      }
    };
  }

  /** The mode to use. A fence with neither side is left out. */
  Mode apply(Actor actor, Mode mode, boolean isFence);
}
