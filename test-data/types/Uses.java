package types;

import dev.fencelint.annotations.Published;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** What may be done with an unacquired value, and what may not. */
class Uses<T> {
  @Published Node head;
  @Published T item;
  @Published Object any;
  @Published int[] array;
  @Published int index;
  @Published String name;
  @Published Point point;
  @Published RuntimeException failure;
  final AtomicReference<Node> cell = new AtomicReference<>();
  Node copy;
  // :: error: [escapes]
  Node initialized = new Uses<T>().shared().head;

  record Point(int x) {}

  native Uses<T> shared();

  int allowed(Node mine) {
    Node node = head;
    cell.compareAndSet(node, mine);
    Objects.requireNonNull(node);
    if (node == null || node != mine || any instanceof Node || node.getClass() == Node.class) {
      throw new IllegalStateException("index " + index);
    } else if (index < 0) {
      throw new IndexOutOfBoundsException(index);
    }
    index++;
    return node.id + node.fixed[0] + name.length() + point.x();
  }

  void followed(int[] data, boolean choice, int kind) {
    Node node = head;
    // :: error: [followed]
    int value = node.value;
    // :: error: [followed]
    node.value = 1;
    // :: error: [followed]
    item.hashCode();
    T local = item;
    // :: error: [followed]
    local.hashCode();
    // :: error: [followed]
    String text = "" + node;
    // :: error: [followed]
    text += node;
    // :: error: [followed]
    value = data[index];
    // :: error: [followed]
    value = data[Math.min(-index + 1, 3)];
    // :: error: [followed]
    value = data[(int) ((long) index >>> 2)];
    Integer boxed = index;
    // :: error: [followed]
    value = data[boxed];
    int sum = 0;
    sum += index;
    // :: error: [followed]
    value = data[sum++];
    // :: error: [followed]
    (choice ? node : new Node()).value();
    // :: error: [followed]
    (switch (kind) { case 0 -> node; default -> new Node(); }).value();
    // :: error: [followed]
    Objects.requireNonNull(node).value();
    // :: error: [followed]
    Supplier<Integer> later = node::value;
    if (any instanceof Node bound) {
      // :: error: [followed]
      bound.value();
    }
    int[] numbers = array;
    // :: error: [followed]
    for (int number : numbers) {}
    // :: error: [followed]
    throw failure;
  }

  Node escapes(List<Node> list, Node parameter) {
    Node node = head;
    // :: error: [escapes]
    copy = node;
    // :: error: [escapes]
    list.add(node);
    // :: error: [escapes]
    List.of(node);
    // :: error: [escapes]
    cell.compareAndSet(null, node);
    // :: error: [escapes]
    Node[] nodes = {node};
    // :: error: [escapes]
    Supplier<Node> later = () -> node;
    parameter = node;
    // :: error: [followed]
    parameter.value();
    // :: error: [escapes]
    return node;
  }

  void captured() {
    Node node = head;
    Node mine = new Node();
    Runnable lambda = () -> {
      mine.value();
      // :: error: [followed]
      node.value();
      VarHandle.acquireFence();
      node.value();
    };
    new Object() {
      int read() {
        mine.value();
        // :: error: [followed]
        return node.value;
      }
    };
    class Local {
      int read() {
        mine.value();
        // :: error: [followed]
        return node.value;
      }
    }
    // :: error: [followed]
    node.value();
  }

  class Inner {
    int read() {
      // :: error: [followed]
      return head.value;
    }
  }
}
