package callers;

public final class Pump extends Thread {
  private final Object gate;
  private boolean halted;
  private boolean paused;

  Pump(Object gate) { this.gate = gate; }

  public void halt() { halted = true; }

  public void pause() { paused = true; }

  @Override
  public void run() {
    synchronized (gate) {
      while (!halted) {
        System.out.println("pumping");
      }
      while (!paused) { // expect: DataRace: 'paused'
        System.out.println("draining");
      }
    }
  }
}
