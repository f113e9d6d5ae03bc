package storeload;

import java.util.concurrent.atomic.AtomicReference;

/** A reader announces a node and checks that it is still current; the reclaimer does the reverse. */
public class HazardPointer {
  static final class Node { volatile boolean freed; }

  private final AtomicReference<Node> current = new AtomicReference<>(new Node());
  private final AtomicReference<Node> hazard = new AtomicReference<>();

  Node protect() {
    Node node;
    do {
      node = current.get();
      hazard.setRelease(node); // expect: MissingStoreLoadFence: both go ahead
    } while (current.get() != node);
    return node;
  }

  void replace(Node next) {
    Node old = current.getAndSet(next);
    if (hazard.get() != old) { old.freed = true; }
  }
}
