package distantstart;

/** One thread uses a cursor. Closing it may end, far away, in the start of a thread. */
public final class Cursor {
  private final Link link;
  private boolean open;

  public Cursor(Link link) { this.link = link; }

  public void close() {
    open = false;
    link.release();
  }

  public void reopen() {
    link.probe();
    if (!open) { open = true; }
  }
}
