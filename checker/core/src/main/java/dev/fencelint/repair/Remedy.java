package dev.fencelint.repair;

import dev.fencelint.facts.Site;
import dev.fencelint.protocols.Reloads;

/** What a rule asks for, where that is something other than more ordering in its scenario. */
public sealed interface Remedy {
  /**
   * Two loads become one.
   *
   * @param orAcquire whether no store can undo the test, so that an acquiring first load would also
   *     do
   */
  record LoadOnce(Reloads.Reload reload, boolean orAcquire) implements Remedy {}

  /** The field that an access names becomes volatile, if that leaves no race on it. */
  record DeclareVolatile(Site access) implements Remedy {}

  /**
   * A plain load or store becomes one that the compiler may neither merge nor split. With a load go
   * the plain writes that it waits for.
   */
  record MakeAtomic(Site access) implements Remedy {}

  /** A weak CAS becomes a strong one. */
  record StrongCas(Site cas) implements Remedy {}

  /** Less ordering, under which the scenario must stay forbidden. */
  sealed interface Weakening extends Remedy {}

  /** The fence goes, since its neighbour implies it. */
  record DropFence(Site fence, Site neighbour) implements Weakening {}

  /** A CAS becomes a weak and plain one. */
  record RelaxCas(Site cas) implements Weakening {}

  /** An acquiring load becomes an opaque one, with a fence before its use. */
  record DeferAcquire(Site load) implements Weakening {}
}
