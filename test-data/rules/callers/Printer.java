package callers;

public final class Printer {
  private String phase;
  private String outcome;

  public void warmUp() {
    outcome = null;
    new Thread(() -> {
      phase = "warming";
      outcome = "warm";
      phase = "idle";
    }).start();
  }

  public String phase() { return phase; } // expect-pedantic: DataRace: 'phase'

  public String outcome() { return outcome; } // expect: DataRace: 'outcome'
}
