package closures;

import java.util.ArrayList;
import java.util.List;

/** A helper runs the lambda under the monitor that the writer holds. */
public final class LockingHelper {
  private final List<String> names = new ArrayList<>();
  private String prefix;

  public synchronized void prefix(String p) {
    prefix = p;
  }

  private void locked(Runnable r) {
    synchronized (this) {
      r.run();
    }
  }

  public void n() {
    locked(
        () -> {
          if (prefix != null) {
            names.add(prefix.trim());
          }
        });
  }
}
