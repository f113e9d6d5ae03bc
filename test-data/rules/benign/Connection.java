package benign;


/** Nearly all of the class goes without the lock, so it is not meant for several threads. */
public class Connection {
  private String peer;

  public synchronized void open(String to) { peer = to; }

  public synchronized void close() { peer = null; }

  public int length() { return peer == null ? 0 : peer.length(); } // expect-pedantic: DoubleRelaxedLoad: undo the test before this second load; 3 more places

  public int hash() { return peer == null ? 0 : peer.hashCode(); }

  public boolean isBlank() { return peer != null && peer.isBlank(); }

  public String trimmed() { return peer == null ? "" : peer.trim(); }
}
