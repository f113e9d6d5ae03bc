package contracts;

import dev.fencelint.annotations.Published;
import java.lang.invoke.ConstantBootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** The contract holds with no writer or no reader in view. */
public class PublishedField {
  private static final VarHandle IN = ConstantBootstraps.fieldVarHandle(MethodHandles.lookup(), "in", VarHandle.class, PublishedField.class, Node.class);
  private static final VarHandle OUT = ConstantBootstraps.fieldVarHandle(MethodHandles.lookup(), "out", VarHandle.class, PublishedField.class, Node.class);
  private static final VarHandle COUNT = ConstantBootstraps.fieldVarHandle(MethodHandles.lookup(), "count", VarHandle.class, PublishedField.class, int.class);
  @Published private Node in;
  @Published private Node out;
  @Published private int count;
  @Published private Node named;
  @Published private final AtomicReferenceArray<Node> slots = new AtomicReferenceArray<>(8);

  public PublishedField() { named = new Node(); }

  public int follow() {
    Node node = (Node) IN.getOpaque(this);
    return node.value; // expect: MissingAcquire: node.value may be read
  }

  public boolean compare() { return IN.getOpaque(this) == null; }

  public int acquire() { return ((Node) IN.getAcquire(this)).value; }

  public void store(Node node) {
    OUT.setOpaque(this, node); // expect: MissingRelease: the object in 'out'
  }

  public void clear() { OUT.setOpaque(this, (Node) null); }

  public void fenced(Node node) {
    node.value = 1;
    VarHandle.releaseFence();
    OUT.setOpaque(this, node);
  }

  public void advance(int to) {
    COUNT.setOpaque(this, to); // expect: MissingRelease: declared @Published
  }

  public int size() { return (int) COUNT.getOpaque(this); }

  public void name(Node node) {
    named = node; // expect: MissingRelease: the object in 'named'
  }

  public int byName() {
    return named.value; // expect: MissingAcquire: named.value may be read
  }

  public void fill(int i, Node node) {
    slots.setPlain(i, node); // expect: MissingRelease: 'slots[]'
  }

  public int element(int i) {
    return slots.getPlain(i).value; // expect: MissingAcquire: may be read
  }
}
