package fixes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.IntSupplier;

/** A fence goes where it runs on the losing path, whatever statement holds the use. */
final class Fences {
  private static final VarHandle NEXT;

  static {
    try {
      NEXT = MethodHandles.lookup().findVarHandle(Fences.class, "next", Fences.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  private Fences next;
  private int size;

  private static Fences make() {
    Fences made = new Fences();
    made.size = 1;
    return made;
  }

  int bodyOnItsOwnLine() {
    Fences seen = (Fences) NEXT.compareAndExchangeRelease(this, null, make());
    if (seen != null)
      return seen.size; // lost
    return 0;
  }

  int bodyOnTheSameLine() {
    Fences seen = (Fences) NEXT.compareAndExchangeRelease(this, null, make());
    if (seen != null) return seen.size;
    return 0;
  }

  int danglingElse(boolean wanted) {
    Fences seen = (Fences) NEXT.compareAndExchangeRelease(this, null, make());
    int result = 0;
    if (wanted)
      if (seen != null)
        result = seen.size;
      else
        result = -1;
    return result;
  }

  int elseIf() {
    Fences seen = (Fences) NEXT.compareAndExchangeRelease(this, null, make());
    if (seen == null) {
      return 0;
    } else if (seen.size > 1) {
      return 2;
    }
    return 1;
  }

  int conditional() {
    Fences seen = (Fences) NEXT.compareAndExchangeRelease(this, null, make());
    return seen == null ? 0 : seen.size;
  }

  int labelledLoop() {
    Fences seen = (Fences) NEXT.compareAndExchangeRelease(this, null, make());
    if (seen == null) {
      return 0;
    }
    int count = 0;
    counting:
    while (count < seen.size) {
      count++;
      continue counting;
    }
    return count;
  }

  int severalDeclarators() {
    Fences seen = (Fences) NEXT.compareAndExchangeRelease(this, null, make());
    if (seen == null) {
      return 0;
    }
    int one = 1, size = seen.size;
    return one + size;
  }

  int switchRule(int kind) {
    Fences seen = (Fences) NEXT.compareAndExchangeRelease(this, null, make());
    if (seen == null) {
      return 0;
    }
    return switch (kind) {
      case 0 -> seen.size;
      default -> 1;
    };
  }

  IntSupplier lambda() {
    return () -> {
      Fences seen = (Fences) NEXT.compareAndExchangeRelease(this, null, make());
      if (seen == null) {
        return 0;
      }
      return seen.size;
    };
  }

  IntSupplier expressionLambda() {
    return () -> ((Fences) NEXT.getOpaque(this)).size;
  }
}
