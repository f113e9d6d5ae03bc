package dev.fencelint.explorer.memory;

import dev.fencelint.explorer.classes.Insn;
import java.util.ArrayList;
import java.util.List;

/** A thread, as the memory model sees it. */
public abstract class Actor {
  public final int id;

  /** Its events in program order, less the writes that it made to objects before sharing them. */
  public final List<Event> events = new ArrayList<>(64);

  /** Counts the places where it could face a choice. */
  public int points;

  /** Counts what it did that could make a round of a loop differ from the last. */
  public int effects;

  /** Objects from this index on are younger than its last round of a loop. */
  public int youngFrom = Integer.MAX_VALUE;

  /** Its volatile accesses and full fences, and the fences alone. */
  final List<Event> ordered = new ArrayList<>();

  final List<Event> fullFences = new ArrayList<>();

  int[] view = Views.EMPTY;

  /** What its next acquiring fence would gain. */
  int[] acquirable = Views.EMPTY;

  /** What its last releasing fence gives to each later write. */
  int[] fenced = Views.EMPTY;

  int lastAcquireFence;
  int lastReleaseFence;

  protected Actor(int id) {
    this.id = id;
  }

  /** The instruction that asked for the current access, outside classes like {@code AtomicLong}. */
  public abstract Insn site();

  /** The fingerprint of its site, or 0 if it has ended. */
  public abstract int fingerprint();

  /** The calls in progress, from the innermost out to the user's first that is no wrapper. */
  public abstract List<Insn> callers();
}
