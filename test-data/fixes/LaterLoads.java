package fixes;

import java.util.concurrent.atomic.AtomicReference;

/** Every load that relies on the test is rewritten, or none is. */
final class LaterLoads {
  private final AtomicReference<String> name = new AtomicReference<>();

  void set(String text) {
    name.set(text);
  }

  int all(boolean more) {
    if (name.getOpaque() == null) {
      throw new IllegalStateException("no name in " + this);
    }
    int sum = name.getOpaque().length();
    if (name.getOpaque().isEmpty()) {
      return name.getOpaque().hashCode();
    } else if (more) {
      sum += name.getOpaque().indexOf('a');
    }
    return sum + name.getOpaque().indexOf('b') / name.getOpaque().length();
  }

  int oneFollowsACallback(Runnable listener) {
    if (name.getOpaque() == null) {
      return 0;
    }
    int length = name.getOpaque().length(); // advice
    listener.run();
    return length + name.getOpaque().length();
  }

  int oneIsInALoop(int times) {
    if (name.getOpaque() == null) {
      return 0;
    }
    int sum = name.getOpaque().length(); // advice
    for (int i = 0; i < times; i++) {
      sum += name.getOpaque().length();
    }
    return sum;
  }
}
