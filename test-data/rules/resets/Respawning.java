package resets;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A task that starts another of its kind shares no field with it. */
public class Respawning implements Runnable {
  private static final ExecutorService POOL = Executors.newCachedThreadPool();
  private String job = "";

  @Override public void run() { System.out.println(job); }

  public void handOver() {
    POOL.execute(new Respawning());
    job = null;
  }
}
