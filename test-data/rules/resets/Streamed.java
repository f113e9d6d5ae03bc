package resets;

import java.io.DataInput;
import java.io.IOException;

/** An immutable object is read from a stream before it is shared. */
@Streamed.Immutable
public class Streamed {
  @interface Immutable {}

  private int size;

  public void readFrom(DataInput in) throws IOException { size = in.readInt(); }

  public int size() { return size; }
}
