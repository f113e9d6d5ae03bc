package types;

import java.lang.invoke.VarHandle;

class Helpers {
  static void afterLoad() { VarHandle.acquireFence(); }

  static Node at(Node[] nodes, int index) { return nodes[index]; }
}
