package callers;

/** A protected method is its class's own step, and a public one is for anybody. */
public class Folder {
  private volatile StringBuilder link;
  private volatile StringBuilder draft;

  public synchronized int linkLength() { return link == null ? 0 : link.length(); }

  public synchronized void close() {
    cleanUp();
    discard();
  }

  public void dropped() {
    assert Thread.holdsLock(this);
    release();
  }

  protected void cleanUp() { release(); }

  protected void release() { link = null; }

  public synchronized int draftLength() { return draft == null ? 0 : draft.length(); } // expect: DoubleVolatileLoad: 'draft'

  public void discard() { draft = null; }
}
