package callers;

import java.util.concurrent.Executor;

public final class Printer {
  private String phase;
  private String outcome;

  public static void main(String[] args) { new Printer().print(new Output(), Runnable::run); }

  /** It only passes on a call that any thread may make. */
  public void cancel(Output output) { output.endJob(); }

  public void print(Output output, Executor executor) {
    output.endPage();
    executor.execute(() -> finish(output));
  }

  public void finish(Output output) { output.endSpool(); }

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
