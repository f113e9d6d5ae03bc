package closures;

import java.util.ArrayList;
import java.util.List;

/** The method that is referred to runs inside the synchronized one. */
public final class MethodReference {
  private final List<String> names = new ArrayList<>();
  private String prefix;

  public synchronized void prefix(String p) {
    prefix = p;
  }

  public synchronized void prune() {
    names.removeIf(this::bad);
  }

  private boolean bad(String n) {
    return prefix != null && !n.startsWith(prefix);
  }
}
