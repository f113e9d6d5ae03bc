package benign;


/** Nearly all of the class goes without the lock, so it is not meant for several threads. */
public class Connection {
  private String peer;

  public synchronized void open(String to) { peer = to; }

  public synchronized void close() { peer = null; }

  public int length() { return peer == null ? 0 : peer.length(); } // expect-pedantic: DoubleRelaxedLoad: undo the test before this second load

  public int hash() { return peer == null ? 0 : peer.hashCode(); } // expect-pedantic: DoubleRelaxedLoad: second load

  public boolean isBlank() { return peer != null && peer.isBlank(); } // expect-pedantic: DoubleRelaxedLoad: second load

  public String trimmed() { return peer == null ? "" : peer.trim(); } // expect-pedantic: DoubleRelaxedLoad: second load
}
