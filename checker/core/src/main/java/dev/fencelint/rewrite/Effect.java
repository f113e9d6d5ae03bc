package dev.fencelint.rewrite;

import com.sun.source.tree.Tree;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Something that running a tree may do.
 *
 * @param subject the variable, class or method concerned, if the source names one
 * @param at the tree that does it, or the call that hides it
 */
record Effect(Kind kind, Memory memory, @Nullable Element subject, Tree at) {
  /** What it does. */
  enum Kind {
    READS,
    WRITES,
    THROWS,
    JUMPS,
    /** Loops, locks, or reads what another thread may have released. */
    WAITS,
    /** May be a class's first use, and so run its initializer. */
    INITIALIZES,
    /** Runs code that is not in view, which may do anything. */
    RUNS_UNSEEN
  }

  /** How a read or write reaches its variable. */
  enum Memory {
    NONE,
    LOCAL,
    FIELD,
    ELEMENT,
    /** The inside of an {@code AtomicReference} or the like. */
    CELL,
    /** A handle, updater, buffer or {@code Unsafe}, which may reach any but a local. */
    HANDLE
  }

  static Effect of(Kind kind, Tree at) {
    return new Effect(kind, Memory.NONE, null, at);
  }

  Effect shownAt(Tree call) {
    return new Effect(kind, memory, subject, call);
  }

  boolean is(Kind other) {
    return kind == other;
  }

  /** Whether it reads or writes a variable that can change, and that is no local. */
  boolean touchesHeap() {
    return memory != Memory.NONE
        && memory != Memory.LOCAL
        && !(subject != null && subject.getModifiers().contains(Modifier.FINAL));
  }

  /** Whether two reads or writes may be of one variable. */
  boolean mayAlias(Effect other) {
    if (memory == Memory.HANDLE || other.memory == Memory.HANDLE) {
      return touchesHeap() && other.touchesHeap();
    }
    return memory != Memory.NONE
        && memory == other.memory
        && (subject == null || subject.equals(other.subject));
  }
}
