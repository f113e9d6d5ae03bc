package dev.fencelint.repair;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.facts.Site;
import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.Order;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The repairs that must reach both the reads and the writes of a variable, or be left undone. */
final class WholeVariables {
  private final FileAnalysis analysis;
  private final Modes modes;

  WholeVariables(FileAnalysis analysis, Modes modes) {
    this.analysis = analysis;
    this.modes = modes;
  }

  /** A loop that waits is sure to see a write only if neither side is plain. */
  Stream<Repair> makeAwaitable(Site load) {
    List<Site> writes = analysis.index().writers(load.variable()).toList();
    // With no write in view, only a declaration is sure to reach it.
    return writes.isEmpty()
        ? modes.declareVolatile(load)
        : withAll(ordered(load), writes.stream()).stream();
  }

  /** Nothing where an update would still be lost, since it is a load and a store. */
  Stream<Repair> makeVolatile(Site access) {
    if (analysis.index().writers(access.variable()).anyMatch(WholeVariables::isUnlockedUpdate)) {
      return Stream.empty();
    }
    Stream<Site> others =
        Stream.concat(
            analysis.index().readers(access.variable()),
            analysis.index().writers(access.variable()));
    return withAll(modes.declareVolatile(access).findFirst(), others).stream();
  }

  /** Adds the change that each plain one of some accesses needs, or gives nothing. */
  private Optional<Repair> withAll(Optional<Repair> start, Stream<Site> accesses) {
    Optional<Repair> all = start;
    for (Site site : accesses.filter(it -> it.access().isPlain()).toList()) {
      all = all.flatMap(earlier -> ordered(site).flatMap(earlier::and));
    }
    return all;
  }

  private Optional<Repair> ordered(Site site) {
    return Stream.concat(modes.atLeast(site, WholeVariables::orders), modes.declareVolatile(site))
        .findFirst();
  }

  // What a loop waited for is usually followed, so the opaque mode would seldom do.
  private static boolean orders(AccessMode mode) {
    return mode.read() != Order.OPAQUE && mode.write() != Order.OPAQUE;
  }

  private static boolean isUnlockedUpdate(Site store) {
    return !store.isLocked()
        && store.siblings().stream()
            .anyMatch(
                node -> node.access().isLoad() && store.access().stored().mentions(node.result()));
  }
}
