package dev.fencelint.explorer.vm;

import static java.util.Objects.requireNonNull;

import dev.fencelint.explorer.classes.CannotRun;
import dev.fencelint.explorer.classes.Code;
import dev.fencelint.explorer.classes.Insn;
import dev.fencelint.explorer.classes.VmMethod;
import dev.fencelint.explorer.memory.Actor;
import dev.fencelint.explorer.memory.Event;
import dev.fencelint.explorer.memory.HeapObject;
import dev.fencelint.explorer.memory.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An interpreted thread. */
public final class VmThread extends Actor {
  /** How deep calls may nest. */
  public static final int MAX_DEPTH = 50_000;

  /** Its {@code Thread} object; null only while the JDK starts up. */
  public final @Nullable HeapObject object;

  public @Nullable Wait waiting;
  public boolean isDaemon;
  public boolean hasEnded;

  /** The events of one round of the loop that it spins in. */
  public List<Event> spin = List.of();

  /** Whether that loop keeps the first results of its plain loads. */
  public boolean isHoisted;

  /** Whether {@link Stalls} has given up on it. */
  public boolean hasStalled;

  /** Whether it has yielded, or waited for a time, since its last idle round. */
  boolean backedOff;

  /** Its rounds of backing off since there was news, and the graph's size at the last. */
  int idleRounds;

  int lastIdleRound;

  long[] stack = new long[128];
  @Nullable Frame frame;

  /** What it acquires before its first instruction. */
  @Nullable Variable start;

  /** The user's classes that it knows to be initialised, by number. */
  final BitSet initialised = new BitSet();

  boolean givesWay;

  /** Whether the last place where it could be preempted lay outside the user's code. */
  boolean wasInJdk;

  /** Counts its sleeps, which an interrupt would end although they are no events. */
  int sleeps;

  /** How many of its effects only added to a shared counter. */
  int counts;

  VmThread(int id, @Nullable HeapObject object) {
    super(id);
    this.object = object;
  }

  /** Calls {@code code}, whose arguments start at {@code base}. */
  Frame push(Code code, int base) {
    Frame callee = new Frame(code, frame, base);
    if (callee.depth > MAX_DEPTH) {
      throw CannotRun.pastLimit(MAX_DEPTH, "nested calls", "a runaway recursion");
    }
    if (base + code.frameSize > stack.length) {
      stack = Arrays.copyOf(stack, 2 * (base + code.frameSize));
    }
    frame = callee;
    return callee;
  }

  /** Runs a static method without a result, and then repeats the current instruction. */
  void detour(VmMethod method, long argument) {
    Frame callee = push(method.code(), frame == null ? 0 : frame.sp);
    stack[callee.base] = argument;
    callee.isDetour = true;
  }

  @Override
  public Insn site() {
    Frame at = requireNonNull(frame);
    while (at.caller != null && at.code.method.owner.isAccessor) {
      at = at.caller;
    }
    return at.insn();
  }

  @Override
  public int fingerprint() {
    return frame == null ? 0 : site().fingerprint;
  }

  @Override
  public List<Insn> callers() {
    List<Insn> calls = new ArrayList<>();
    for (Frame at = frame; at != null; at = at.caller) {
      calls.add(at.insn());
      if (at.insn().isUsers() && !at.code.isWrapper) {
        break;
      }
    }
    return calls;
  }

  /** The innermost calls in progress, as a stack trace shows them. */
  public List<Insn> trace(int most) {
    List<Insn> calls = new ArrayList<>();
    for (Frame at = frame; at != null && calls.size() < most; at = at.caller) {
      if (!at.insn().isHidden()) {
        calls.add(at.insn());
      }
    }
    return calls;
  }

  /** Whether it belongs to a thread pool and only waits for a task. */
  public boolean isIdleWorker() {
    for (Frame at = frame; at != null && !at.insn().isUsers(); at = at.caller) {
      VmMethod method = at.code.method;
      if (method.name.equals("getTask")
          && method.owner.name.equals("java/util/concurrent/ThreadPoolExecutor")) {
        return true;
      }
    }
    return false;
  }
}
