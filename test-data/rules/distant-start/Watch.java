package distantstart;

/** Decides by its own state whether to start its thread. */
final class Watch {
  private Thread thread;
  private boolean wanted;

  synchronized void want() { wanted = true; }

  synchronized void resume() {
    if (wanted && thread == null) {
      thread = new Thread();
      thread.start();
    }
  }
}
