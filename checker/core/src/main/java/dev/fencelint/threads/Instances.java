package dev.fencelint.threads;

import dev.fencelint.facts.Site;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.FinalField;
import org.jspecify.annotations.Nullable;

/** Tells whether an access in a root and one elsewhere are to the same object. */
final class Instances {
  private Instances() {}

  /** Whether an access in a root and one in its starter are to one object. */
  static boolean isOfSameObject(Site inside, Site starter) {
    FieldRef local = capturedBy(inside);
    Value holder = starter.access().target().holder();
    if (local == null) {
      return isOwn(inside)
          && (inside.method().method().isLambda()
              ? isOwn(starter)
              : (isOwn(starter) && !startsAnotherOfItsKind(inside, starter))
                  || starter.method().isNew(starter.root()));
    }
    return starter.graph().nodes().stream()
        .anyMatch(
            node ->
                node.event() instanceof New closure
                    && holder.equals(closure.captures().get(local)));
  }

  /** The local of another method through which a closure makes an access, if there is one. */
  static @Nullable FieldRef capturedBy(Site site) {
    Value holder = site.access().target().holder();
    while (holder instanceof FinalField held) {
      if (held.field().is(Trait.CAPTURED)) {
        return held.field();
      }
      holder = held.holder();
    }
    return null;
  }

  /**
   * Whether the field is static, or is of the method's own object or one that encloses it or that a
   * final field holds.
   */
  static boolean isOwn(Site site) {
    Value holder = site.access().target().holder();
    while (holder instanceof FinalField held) {
      holder = held.holder();
    }
    return holder.equals(Value.THIS) || holder.equals(Value.NULL);
  }

  /**
   * That a root uses one object of another file's class says little about the receivers of that
   * class's methods.
   */
  static boolean isOfOtherInstance(Site inside, Site outside) {
    return !inside.method().file().equals(outside.method().file())
        && !outside.access().target().holder().equals(Value.NULL)
        && inside.access().target().holder() instanceof FinalField held
        && !held.field().isOuter()
        && inside.graph().nodes().stream()
            .anyMatch(node -> node.writes() && inside.sameVariable(node));
  }

  /** A task that starts a new object of its own class shares none of its fields with that. */
  private static boolean startsAnotherOfItsKind(Site inside, Site starter) {
    return inside.access().target().holder().equals(Value.THIS)
        && starter.access().target().holder().equals(Value.THIS)
        && starter.graph().nodes().stream()
            .anyMatch(
                node ->
                    node.event() instanceof New made
                        && made.type().equals(starter.method().method().owner()));
  }
}
