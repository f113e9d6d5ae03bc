package contracts;

import dev.fencelint.annotations.Acquires;
import dev.fencelint.annotations.Published;
import dev.fencelint.annotations.Releases;
import java.lang.invoke.ConstantBootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Methods with no body are trusted, and those with one are checked. */
public class Effects {
  private static final VarHandle HEAD = ConstantBootstraps.fieldVarHandle(MethodHandles.lookup(), "head", VarHandle.class, Effects.class, Node.class);
  @Published private Node head;

  int trustedAcquire(Barriers barriers) {
    Node node = (Node) HEAD.getOpaque(this);
    barriers.afterLoad();
    return node.value;
  }

  int unknownCall(Barriers barriers) {
    Node node = (Node) HEAD.getOpaque(this);
    barriers.unknown();
    return node.value; // expect: MissingAcquire: node.value may be read
  }

  void trustedRelease(Barriers barriers) {
    Node node = new Node();
    node.value = 42;
    barriers.beforeStore();
    HEAD.setOpaque(this, node);
  }

  int taken(Barriers barriers) { return barriers.take().value; }

  @Acquires
  void sometimes(boolean rare) { if (rare) { VarHandle.acquireFence(); } }

  @Acquires
  private void never() {} // expect: MissingAcquire: declared @Acquires

  @Releases
  void wrongFence() { VarHandle.acquireFence(); } // expect: MissingRelease: declared @Releases

  @Releases
  void publish(Node node) {
    if (node != null) { HEAD.setRelease(this, node); }
    never();
  }

  abstract static class Lazy implements Barriers {
    @Override
    public void afterLoad() {} // expect: MissingAcquire: declared @Acquires

    @Override
    public void beforeStore() { VarHandle.fullFence(); }
  }
}
