package distantstart;

final class Link {
  private final Watch watch = new Watch();
  private volatile boolean up = true;

  private native boolean answers();

  void release() {
    if (up) { watch.resume(); }
  }

  void probe() {
    if (!answers()) { up = true; }
  }

  void drop() { up = false; }
}
