package benign;


/** However many readers go without the lock, each can be caught by the reset. */
public class Connection {
  private String peer;

  public synchronized void open(String to) { peer = to; }

  public synchronized void close() { peer = null; }

  public int length() { return peer == null ? 0 : peer.length(); } // expect: DoubleRelaxedLoad: undo the test before this second load

  public int hash() { return peer == null ? 0 : peer.hashCode(); } // expect: DoubleRelaxedLoad: second load

  public boolean isBlank() { return peer != null && peer.isBlank(); } // expect: DoubleRelaxedLoad: second load

  public String trimmed() { return peer == null ? "" : peer.trim(); } // expect: DoubleRelaxedLoad: second load
}
