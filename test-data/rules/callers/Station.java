package callers;

import java.util.concurrent.Executor;

public final class Station {
  private final Pump pump = new Pump(this);
  private Meter meter;

  public void open() {
    meter = new Meter();
    meter.setUnit("litres");
    meter.setScale(1);
  }

  public Meter spare() {
    Meter spare = make();
    spare.setLabel("spare");
    return spare;
  }

  public void rescale(int scale) { meter.setScale(scale); }

  public void watch(Executor executor) {
    Meter watched = new Meter();
    executor.execute(() -> System.out.println(watched));
    watched.setOffset(3);
  }

  public synchronized void close() {
    pump.halt();
    pump.pause();
  }

  public static void tickOnce() {
    Ticker ticker = new Ticker();
    ticker.start();
    ticker.stop();
  }

  public void rest() { pump.pause(); }

  private static Meter make() { return new Meter(); }
}
