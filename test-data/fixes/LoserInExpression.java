package fixes;

import java.util.concurrent.atomic.AtomicReference;

/** No statement of the losing path can take a fence, and a getter has other callers. */
public class LoserInExpression {
  static final class Node {
    int hits;

    Node(int h) {
      hits = h;
    }

    int hits() {
      return hits;
    }
  }

  final AtomicReference<Node> ref = new AtomicReference<>();

  int get(int v) {
    Node w = ref.compareAndExchangeRelease(null, new Node(v));
    return w == null ? v : w.hits();
  }
}
