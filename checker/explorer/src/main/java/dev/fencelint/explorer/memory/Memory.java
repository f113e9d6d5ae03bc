package dev.fencelint.explorer.memory;

import dev.fencelint.explorer.classes.Kind;
import dev.fencelint.explorer.classes.VmField;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The loads, stores, updates and fences of one run. Only accesses to objects that several threads
 * can reach become events of the {@link Graph}, and none do before the first thread is started.
 */
public final class Memory {
  /** Later writes to unshared objects are seen by every thread, as if the objects began so. */
  private static final int MOST_PRIVATE_WRITES = 200_000;

  private static final int MOST_SPURIOUS_FAILURES = 3;
  private static final int LONGEST_REMEMBERED_COPY = 64;

  public final Graph graph;

  /** Set by each event, after which another thread may take over. */
  public boolean touched;

  /** Whether the last update wrote. */
  public boolean updated;

  /** Set until a thread is started, and again while a failure is described. */
  private boolean alone = true;

  private final Heap heap;
  private final Choices choices;
  private final Orderings orderings;
  private final FinalFields finalFields = new FinalFields();
  private Actor actor;
  private int privateWrites;
  private int spuriousFailures;

  public Memory(Heap heap, Actor main, Choices choices, Orderings orderings, boolean traced) {
    this.heap = heap;
    this.choices = choices;
    this.orderings = orderings;
    graph = new Graph(choices, traced);
    graph.add(main);
    actor = main;
  }

  public void add(Actor started) {
    graph.add(started);
    alone = false;
    switchTo(actor);
  }

  public void switchTo(Actor next) {
    actor = next;
    heap.allocator = alone ? HeapObject.SHARED : next.id;
  }

  /** From now on the current thread sees the newest values, and makes no events. */
  public void stopRecording() {
    alone = true;
  }

  /** Whether a plain load may simply take the newest value. */
  public boolean isPrivate(HeapObject object) {
    return alone || object.owner == actor.id || object.owner == HeapObject.CONSTANT;
  }

  /** Loads from {@code object}, which the thread reached by the reference {@code via}. */
  public long load(long via, HeapObject object, int at, Kind kind, Mode written) {
    Mode mode = effective(written, false);
    if (alone || (mode.isPlain() && isPrivate(object))) {
      return object.get(at, kind);
    }
    long value;
    if (mode.isPlain() && object.owner == HeapObject.INHERITED && object.variables == null) {
      value = object.get(at, kind);
    } else {
      Variable variable = variable(object, at, kind);
      Mode actual = runsAsOnX86() && !mode.isVolatile() ? Mode.ACQUIRE : mode;
      Event source = graph.choose(actor, variable, actual, finalFields.viewOf(via), write -> false);
      graph.access(actor, variable, actual, source, 0).written = mode;
      touched = true;
      value = kind.narrow(source.value);
    }
    return kind == Kind.REFERENCE ? finalFields.through(via, value) : value;
  }

  public void store(long via, HeapObject object, int at, Kind kind, Mode written, long value) {
    Mode mode = effective(written, false);
    if (alone || (mode.isPlain() && isPrivate(object))) {
      storePrivately(object, at, kind, value);
      return;
    }
    Variable variable = variable(object, at, kind);
    boolean onX86 = runsAsOnX86();
    Mode actual = onX86 && !mode.isVolatile() ? Mode.RELEASE : mode;
    Event previous = graph.choose(actor, variable, actual, finalFields.viewOf(via), write -> true);
    write(variable, kind, actual, previous, value).written = mode;
    impliedFence(onX86 && mode.isVolatile());
  }

  /** Returns the value read, and sets {@link #updated}. */
  public long update(
      long via,
      HeapObject object,
      int at,
      Kind kind,
      Mode written,
      Update update,
      long expected,
      LongUnaryOperator next) {
    Mode mode = effective(written, false);
    boolean spurious = update == Update.WEAK_CAS && failsSpuriously();
    LongPredicate writes =
        old ->
            !update.compares()
                || (!spurious
                    && (kind == Kind.REFERENCE
                        ? (int) old == (int) expected
                        : kind.narrow(old) == expected));
    if (alone) {
      long old = object.get(at, kind);
      updated = writes.test(old);
      if (updated) {
        storePrivately(object, at, kind, next.applyAsLong(old));
      }
      return old;
    }
    Variable variable = variable(object, at, kind);
    boolean onX86 = runsAsOnX86();
    Mode actual = onX86 ? Mode.FULL : mode;
    impliedFence(onX86);
    Event source =
        graph.choose(
            actor, variable, actual, finalFields.viewOf(via), write -> writes.test(write.value));
    long old = kind.narrow(source.value);
    updated = writes.test(old);
    if (updated) {
      write(variable, kind, actual, source, next.applyAsLong(old)).written = mode;
    } else {
      Event read = graph.access(actor, variable, new Mode(actual.read(), Order.NONE), source, 0);
      read.written = new Mode(mode.read(), Order.NONE);
      read.isFailedCas = true;
      read.failedSpuriously = spurious && variable.same(old, expected);
      touched = true;
    }
    impliedFence(onX86);
    return kind == Kind.REFERENCE ? finalFields.through(via, old) : old;
  }

  private boolean runsAsOnX86() {
    return !orderings.isStrictWithJdk() && actor.site().method.owner.isOfConcurrent;
  }

  private void impliedFence(boolean applies) {
    if (applies) {
      graph.fence(actor, Mode.FULL).written = null;
    }
  }

  public void fence(Mode written) {
    Mode mode = effective(written, true);
    if (!alone && (mode.reads() || mode.writes())) {
      graph.fence(actor, mode);
    }
  }

  /** Loads a field that {@link VmField#isSettled}. */
  public long loadSettled(long via, HeapObject object, VmField field) {
    long value = object.slots[field.slot];
    if (field.kind != Kind.REFERENCE || alone) {
      return value;
    }
    value = finalFields.through(via, value);
    return object.freeze == null ? value : finalFields.frozen(value, object.freeze, actor);
  }

  public void storeSettled(HeapObject object, VmField field, long value) {
    if (field.holdsText) {
      heap.get(value).markConstant();
    } else if (field.kind == Kind.REFERENCE && !field.isPerThread && !isPrivate(object)) {
      share(heap.find(value));
    }
    if (object.id < actor.youngFrom && field.kind != Kind.REFERENCE) {
      actor.effects++;
    }
    heap.willChange(object);
    object.slots[field.slot] = value;
  }

  /** Marks the end of a constructor. */
  public void freeze(HeapObject object) {
    if (!alone) {
      heap.willChange(object);
      object.freeze = new FinalFields.Freeze(actor.id, graph.tick(), actor.view);
    }
  }

  /** An access that takes the newest place, for the JVM's own use. Returns the value before it. */
  public long synchronise(Variable variable, Mode mode, long value) {
    Event newest = variable.newest;
    long before = newest.value;
    if (mode.writes() && value != before && variable.role != Variable.Role.MONITOR) {
      actor.effects++;
    }
    if (alone) {
      newest.value = mode.writes() ? value : before;
    } else {
      graph.access(actor, variable, mode, newest, value);
      touched |= variable.object.owner != actor.id;
    }
    return before;
  }

  /** Makes the thread's next access to a variable take the newest place. */
  public void refresh(Variable variable) {
    variable.dueTo |= 1L << actor.id;
  }

  /** Sets {@code count} bytes with plain stores. */
  public void fill(long via, int at, int count, byte value) {
    HeapObject target = heap.get(via);
    if (count > LONGEST_REMEMBERED_COPY && isUntouched(target)) {
      overwrite(target);
      Arrays.fill(target.bytes, at, at + count, value);
      return;
    }
    for (int n = 0; n < count; n++) {
      store(via, target, at + n, Kind.BYTE, Mode.PLAIN_STORE, value);
    }
  }

  /** Whether no event concerns it yet, so that a long write may pass for its initial contents. */
  private boolean isUntouched(HeapObject object) {
    return isPrivate(object) || (object.owner < 0 && object.variables == null);
  }

  private void overwrite(HeapObject target) {
    heap.willChange(target);
    target.lastPrivateWrite = null;
    actor.effects += target.id < actor.youngFrom ? 1 : 0;
  }

  /** Copies {@code count} values of one kind with plain accesses, as if through a buffer. */
  public void copy(long from, int fromAt, long to, int toAt, Kind kind, int count) {
    HeapObject source = heap.get(from);
    HeapObject target = heap.get(to);
    int step = HeapObject.placeOf(1, kind);
    boolean unremembered = alone || count > LONGEST_REMEMBERED_COPY;
    boolean direct =
        kind == Kind.REFERENCE
            ? isPrivate(source) && isPrivate(target)
            : isUntouched(source) && isUntouched(target);
    if (unremembered && direct) {
      overwrite(target);
      // A loop may be waiting for what it copies, and no event would tell when that changes.
      actor.effects += isPrivate(source) ? 0 : 1;
      if (kind == Kind.REFERENCE) {
        System.arraycopy(source.slots, fromAt, target.slots, toAt, count);
      } else {
        System.arraycopy(source.bytes, fromAt, target.bytes, toAt, count * step);
      }
      return;
    }
    boolean backwards = source == target && fromAt < toAt;
    for (int n = 0; n < count; n++) {
      int offset = (backwards ? count - 1 - n : n) * step;
      long value = load(from, source, fromAt + offset, kind, Mode.PLAIN_LOAD);
      store(to, target, toAt + offset, kind, Mode.PLAIN_STORE, value);
    }
  }

  /** Lets other threads reach an object and all that it refers to. */
  public void share(@Nullable HeapObject root) {
    if (root == null || root.owner < 0) {
      return;
    }
    Deque<HeapObject> pending = new ArrayDeque<>();
    pending.add(root);
    for (HeapObject object = pending.poll(); object != null; object = pending.poll()) {
      if (object.owner >= 0) {
        recallPrivateWrites(object);
        for (int slot = 0; slot < object.slots.length; slot++) {
          if ((int) object.slots[slot] != 0
              && (object.length >= 0 || object.fieldAt(slot).kind == Kind.REFERENCE)) {
            pending.add(heap.get(object.slots[slot]));
          }
        }
      }
    }
  }

  private void recallPrivateWrites(HeapObject object) {
    int owner = object.owner;
    object.owner = HeapObject.SHARED;
    Deque<PrivateWrite> writes = new ArrayDeque<>();
    for (PrivateWrite write = object.lastPrivateWrite; write != null; write = write.previous()) {
      object.set(write.at(), write.kind(), write.before());
      writes.push(write);
    }
    object.lastPrivateWrite = null;
    for (PrivateWrite write : writes) {
      graph.addPast(owner, variable(object, write.at(), write.kind()), write);
      object.set(write.at(), write.kind(), write.value());
    }
  }

  private void storePrivately(HeapObject object, int at, Kind kind, long value) {
    long before = object.get(at, kind);
    if (before != value && (object.id < actor.youngFrom)) {
      actor.effects++;
    }
    if (alone || object.owner != actor.id) {
      heap.willChange(object);
    } else if (++privateWrites > MOST_PRIVATE_WRITES) {
      object.lastPrivateWrite = null;
    } else {
      object.lastPrivateWrite =
          new PrivateWrite(
              object.lastPrivateWrite,
              at,
              kind,
              before,
              value,
              graph.tick(),
              actor.fenced,
              graph.stackOf(actor));
    }
    object.set(at, kind, value);
  }

  private Event write(Variable variable, Kind kind, Mode mode, Event previous, long value) {
    if (kind == Kind.REFERENCE) {
      share(heap.find(value));
    }
    if (previous == variable.newest) {
      variable.object.set(variable.at, kind, value);
    }
    if (!variable.same(variable.newest.value, value) || previous != variable.newest) {
      actor.effects++;
    }
    touched = true;
    return graph.access(actor, variable, mode, previous, value);
  }

  private Variable variable(HeapObject object, int at, Kind kind) {
    share(object);
    if (object.variables == null) {
      heap.willChange(object);
      object.variables = new Variables(object);
    }
    return object.variables.at(at, kind);
  }

  private boolean failsSpuriously() {
    boolean fails =
        spuriousFailures < MOST_SPURIOUS_FAILURES
            && choices.choose(Choices.Question.SPURIOUS_FAILURE, actor, 2) == 1;
    actor.points++;
    if (fails) {
      spuriousFailures++;
      actor.effects++;
    }
    return fails;
  }

  private Mode effective(Mode written, boolean isFence) {
    return written.isPlain() ? written : orderings.apply(actor, written, isFence);
  }
}
