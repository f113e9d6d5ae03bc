package dev.fencelint.analysis;

import dev.fencelint.analysis.Evidence.Kind;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Value;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells when the locks around a field show that threads share it. */
final class LockedFields {
  /**
   * How many more methods may go without the lock than take it, in a class that means to be safe.
   */
  private static final int SPARE_READERS = 1;

  /** The same for double-checked locking, whose one method counts as going without. */
  private static final int SPARE_CHECKERS = 3;

  private final View view;

  LockedFields(View view) {
    this.view = view;
  }

  /**
   * Where some writers hold no lock, or most methods that use the variable hold none, callers out
   * of view hold it or none need to.
   */
  Optional<Evidence> evidence(Variable variable, List<Site> writers) {
    return writers.stream()
        .filter(Site::isLocked)
        .findFirst()
        .map(
            store ->
                new Evidence(
                    Kind.LOCKED,
                    !writers.stream().allMatch(Site::isLocked)
                        || !(isMostlyLocked(variable, SPARE_READERS)
                            || writers.stream().anyMatch(LockedFields::resetsUnderOwnLock)),
                    Optional.of(store)));
  }

  /**
   * Whether few enough methods go without the lock for a test before it to be meant for other
   * threads.
   */
  boolean isDoubleChecked(Variable variable) {
    return isMostlyLocked(variable, SPARE_CHECKERS);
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
}
