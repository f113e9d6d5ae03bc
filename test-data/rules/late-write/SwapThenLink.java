package latewrite;

import java.util.concurrent.atomic.AtomicReference;

/** The late value is the result of the store. */
public class SwapThenLink {
  static final class Node {
    Node next;
  }

  final AtomicReference<Node> top = new AtomicReference<>();

  void push() {
    Node n = new Node();
    n.next = top.getAndSet(n); // expect: WriteAfterPublish: 'next' is first
  }

  int size() {
    int k = 0;
    for (Node n = top.get(); n != null; n = n.next) k++;
    return k;
  }
}
