package benign;

import java.util.concurrent.atomic.AtomicReference;

/** A reader cannot miss the value of a field that the builder left alone. */
public class Unread {
  static final class Node { int built; int visits; }

  private final AtomicReference<Node> head = new AtomicReference<>();

  public void publish() {
    Node node = new Node();
    node.built = 1;
    head.setRelease(node);
  }

  public int visits() { return head.getOpaque().visits; }

  public int built() {
    return head.getOpaque().built; // expect: MissingAcquire: may be read before
  }
}
