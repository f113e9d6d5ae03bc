package bug.winner_returned;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

final class WinnerReturned {
  private static final VarHandle FORWARDEE;

  static {
    try {
      FORWARDEE = MethodHandles.lookup().findVarHandle(WinnerReturned.class, "forwardee", WinnerReturned.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  private WinnerReturned forwardee;
  int payload;

  private WinnerReturned copy() {
    WinnerReturned copy = new WinnerReturned();
    copy.payload = payload;
    return copy;
  }

  public WinnerReturned evacuate() {
    WinnerReturned copy = copy();
    Object seen = FORWARDEE.compareAndExchangeRelease(this, null, copy);
    return seen == null ? copy : (WinnerReturned) seen; // expect: FailedCasWithoutAcquire: callers may read the state behind 'forwardee'
  }
}
