package contracts;

import dev.fencelint.annotations.Published;
import dev.fencelint.annotations.Unacquired;
import java.lang.invoke.ConstantBootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** The duty to acquire moves with an unacquired value. */
public class Duty {
  private static final VarHandle HEAD = ConstantBootstraps.fieldVarHandle(MethodHandles.lookup(), "head", VarHandle.class, Duty.class, Node.class);
  private static final VarHandle SPARE = ConstantBootstraps.fieldVarHandle(MethodHandles.lookup(), "spare", VarHandle.class, Duty.class, Node.class);
  @Published private Node head;
  private Node spare;

  @Unacquired
  public Node peek() { return (Node) HEAD.getOpaque(this); }

  @Unacquired
  public Node spare() { return (Node) SPARE.getOpaque(this); }

  public Node leak() {
    return (Node) HEAD.getOpaque(this); // expect: MissingAcquire: callers may read
  }

  public int fenced() {
    Node node = peek();
    VarHandle.acquireFence();
    return node.value;
  }

  public int unfenced() {
    return spare().value; // expect: MissingAcquire: may be read
  }

  int outOfView(Barriers barriers) {
    Node node = barriers.peek();
    return node == null ? 0 : node.value; // expect: MissingAcquire: node.value may be read
  }

  void passOn(Barriers barriers) { barriers.remember(peek()); }

  public int parameter(@Unacquired Node node) {
    return node.value; // expect: MissingAcquire: node.value may be read
  }

  public int acquiredParameter(@Unacquired Node node) {
    VarHandle.acquireFence();
    return node.value;
  }
}
