package queues;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** The producer and the consumer each keep the array in a field of their own. */
public class TwoEnds {
  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(int[][].class);
  private int[][] producerBuffer;
  private int[][] consumerBuffer;
  private int[][] copied;
  private int[][] scratch;

  public TwoEnds() {
    int[][] buffer = new int[8][];
    producerBuffer = buffer;
    consumerBuffer = buffer;
    copied = producerBuffer;
    scratch = new int[8][];
  }

  public void put(int index, int[] item) {
    SLOT.setRelease(producerBuffer, index, item);
  }

  public void putRelaxed(int index, int[] item) {
    if (index >= 0) {
      SLOT.setOpaque(producerBuffer, index, item); // expect: MissingRelease: the object in 'producerBuffer[]'
    }
  }

  public int peek(int index) { return ((int[]) SLOT.getAcquire(consumerBuffer, index))[0]; }

  public int peekRelaxed(int index) {
    return ((int[]) SLOT.getOpaque(consumerBuffer, index))[0]; // expect: MissingAcquire: may be read
  }

  public int peekCopy(int index) {
    return ((int[]) SLOT.getOpaque(copied, index))[0]; // expect: MissingAcquire: may be read
  }

  public int other(int index) { return ((int[]) SLOT.getOpaque(scratch, index))[0]; }
}
