package types;

import dev.fencelint.annotations.Published;
import dev.fencelint.annotations.SingleWriter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;

/** Every way to make an unacquired value. */
class Loads {
  private static final VarHandle HEAD;
  private static final VarHandle OTHER;
  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Node[].class);

  static {
    try {
      HEAD = MethodHandles.lookup().findVarHandle(Loads.class, "head", Node.class);
      OTHER = MethodHandles.lookup().findVarHandle(Loads.class, "other", Node.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  @Published Node head;
  @Published volatile Node ordered;
  @Published final Node[] slots = new Node[4];
  @Published final AtomicReference<Node> cell = new AtomicReference<>();
  @Published final AtomicReferenceArray<Node> cells = new AtomicReferenceArray<>(4);
  @Published @SingleWriter Node tail;
  Node other;

  Loads() {
    head = new Node();
    head.value = 1;
  }

  void relaxed(int i) {
    // :: error: [followed]
    head.value();
    // :: error: [followed]
    ((Node) HEAD.getOpaque(this)).value();
    // :: error: [followed]
    ((Node) HEAD.get(this)).value();
    // :: error: [followed]
    ((Node) HEAD.getAndSetRelease(this, null)).value();
    // :: error: [followed]
    ((Node) SLOT.getOpaque(slots, i)).value();
    // :: error: [followed]
    slots[i].value();
    // :: error: [followed]
    cell.getPlain().value();
    // :: error: [followed]
    cells.getOpaque(i).value();
    // :: error: [followed]
    Helpers.at(slots, i).value();
    // :: error: [followed]
    assert head.value > 0;
    Node[] alias = slots;
    // :: error: [followed]
    alias[i].value();
    for (Node node : alias) {
      // :: error: [followed]
      node.value();
    }
  }

  void ordered(int i) {
    ordered.value();
    ((Node) HEAD.getAcquire(this)).value();
    ((Node) HEAD.compareAndExchange(this, null, new Node())).value();
    ((Node) HEAD.compareAndExchangeAcquire(this, null, new Node())).value();
    ((Node) OTHER.getOpaque(this)).value();
    cell.get().value();
    for (Node node : slots) {
      VarHandle.acquireFence();
      node.value();
    }
  }

  void witnesses(AtomicReference<Node> any) {
    // :: error: [followed]
    any.compareAndExchangeRelease(null, new Node()).value();
    // :: error: [followed]
    ((Node) OTHER.compareAndExchangeRelease(this, null, new Node())).value();
  }

  void aFieldIsLoadedAnewEachTime(Node mine) {
    head = mine;
    // :: error: [followed]
    head.value();
    if (head == mine) {
      VarHandle.acquireFence();
      // :: error: [followed]
      head.value();
    }
  }

  void owner(Node node) {
    node.value = tail.value + 1;
    VarHandle.releaseFence();
    tail = node;
  }

  int stranger() {
    // :: error: [followed]
    return tail.value;
  }

  Supplier<Node> reference() {
    // :: error: [weaker.override]
    return cell::getPlain;
  }

  @SuppressWarnings("unacquired")
  int suppressed() { return head.value; }
}
