package types;

import dev.fencelint.annotations.Acquires;
import dev.fencelint.annotations.Published;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** What makes a value acquired. */
abstract class Fences {
  @Published Node head;
  final AtomicReference<Node> cell = new AtomicReference<>();
  final AtomicInteger word = new AtomicInteger();

  @Acquires abstract void promised();
  @Acquires abstract Node take();
  void overridable() { VarHandle.acquireFence(); }
  private void nested() { Helpers.afterLoad(); }
  private void indirect() { overridable(); }
  private static void sometimes(boolean now) { if (now) { VarHandle.acquireFence(); } }

  void fences() {
    Node node = head;
    VarHandle.acquireFence();
    node.value();
    node = head;
    VarHandle.fullFence();
    node.value();
    node = head;
    promised();
    node.value();
    node = head;
    nested();
    node.value();
  }

  void noFences(boolean now) {
    VarHandle.acquireFence();
    Node node = head;
    VarHandle.releaseFence();
    overridable();
    indirect();
    sometimes(now);
    take().value();
    if (now) {
      VarHandle.acquireFence();
    }
    // :: error: [followed]
    node.value();
  }

  void loop(int rounds) {
    Node node = new Node();
    for (int i = 0; i < rounds; i++) {
      // :: error: [followed]
      node.value();
      VarHandle.acquireFence();
      node = head;
    }
  }

  void exceptionBeforeTheFence() {
    Node node = head;
    try {
      promised();
    } catch (RuntimeException e) {
      // :: error: [followed]
      node.value();
    }
  }

  Node winnerNeedsNoFence(Node expected, Node mine) {
    Node witness = cell.compareAndExchangeRelease(expected, mine);
    if (witness == expected) {
      return witness;
    }
    // :: error: [followed]
    witness.value();
    VarHandle.acquireFence();
    return witness;
  }

  void retry() {
    int seen = word.get();
    for (int witness; (witness = word.compareAndExchangeRelease(seen, seen + 1)) != seen; ) {
      seen = witness;
    }
    // :: error: [escapes]
    word.compareAndSet(0, word.compareAndExchangeRelease(1, 2));
  }

  void twoUnacquiredValues() {
    Node first = head;
    if (first == head) {
      // :: error: [followed]
      first.value();
    }
  }
}
