package callers;

/** Set-up is over once any call may have started a thread. */
public final class Ticker implements Runnable {
  private boolean stopped;

  public void start() { new Thread(this).start(); }

  public void stop() { stopped = true; }

  public static void tickOnce() {
    Ticker ticker = new Ticker();
    ticker.start();
    ticker.stop();
  }

  @Override
  public void run() {
    while (!stopped) { // expect: DataRace: 'stopped'
      System.out.println("tick");
    }
  }
}
