package types;

import dev.fencelint.annotations.Acquires;
import dev.fencelint.annotations.Published;
import dev.fencelint.annotations.Unacquired;
import java.lang.invoke.VarHandle;
import java.util.function.Supplier;

/** The duty to acquire moves through declarations, and promises are checked. */
class Declarations {
  @Published Node head;

  interface Source { @Unacquired Node peek(); }
  interface Sink { void take(@Unacquired Node node); }
  interface Barrier { @Acquires void afterLoad(); }

  @Unacquired
  Node peek() { return head; }

  void caller(Sink sink) {
    sink.take(peek());
    acquire(peek()).value();
    // :: error: [followed]
    peek().value();
  }

  static Node acquire(@Unacquired Node node) {
    VarHandle.acquireFence();
    return node;
  }

  static <T> int generic(@Unacquired T item) {
    // :: error: [followed]
    return item.hashCode();
  }

  class Heir implements Source, Sink, Barrier, Supplier<Node> {
    public Node peek() { return head; }

    public void take(Node node) {
      // :: error: [followed]
      node.value();
    }

    // :: error: [missing.fence]
    public void afterLoad() {}

    // :: error: [weaker.override]
    public @Unacquired Node get() { return head; }
  }

  @Acquires
  void kept(boolean rare) {
    if (rare) {
      VarHandle.fullFence();
      return;
    }
    Helpers.afterLoad();
  }

  // :: error: [missing.fence]
  @Acquires void broken(boolean rare) { if (rare) { VarHandle.fullFence(); } }

  void functions() {
    Source source = () -> head;
    source = this::peek;
    // :: error: [weaker.override]
    Supplier<Node> supplier = this::peek;
    Sink sink = Declarations::acquire;
    // :: error: [followed]
    sink = node -> node.value();
    // :: error: [weaker.override]
    sink = Node::value;
    Barrier barrier = VarHandle::acquireFence;
    barrier = () -> VarHandle.acquireFence();
    // :: error: [missing.fence]
    barrier = () -> {};
    // :: error: [missing.fence]
    barrier = VarHandle::releaseFence;
  }
}
