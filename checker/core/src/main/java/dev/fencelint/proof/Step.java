package dev.fencelint.proof;

import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.FenceKind;
import dev.fencelint.ir.Node;
import dev.fencelint.protocols.Scenario.Action;
import java.util.Optional;

/** One instruction of a pattern. */
sealed interface Step {
  /**
   * An access.
   *
   * @param changed whether a fix gave it this mode
   */
  record MemoryAccess(Action action, AccessMode mode, boolean changed) implements Step {}

  /**
   * A fence.
   *
   * @param node empty if a fix adds it
   */
  record Barrier(FenceKind kind, Optional<Node> node) implements Step {}
}
