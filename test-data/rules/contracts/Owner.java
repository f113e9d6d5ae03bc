package contracts;

import dev.fencelint.annotations.Published;
import dev.fencelint.annotations.SingleWriter;
import java.lang.invoke.ConstantBootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

public class Owner {
  private static final VarHandle TAIL = ConstantBootstraps.fieldVarHandle(MethodHandles.lookup(), "tail", VarHandle.class, Owner.class, Node.class);
  @Published @SingleWriter private Node tail = new Node();

  public void append(Node node) {
    Node last = (Node) TAIL.getOpaque(this);
    node.value = last.value + 1;
    TAIL.getAndSet(this, node);
  }

  public int last() {
    return ((Node) TAIL.getOpaque(this)).value; // expect: MissingAcquire: may be read
  }
}
