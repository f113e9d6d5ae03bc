package flags;

/** The loop asks an enum constant, which changes nothing. */
public final class SpinOnEquals {
  enum St {
    COLD,
    HOT
  }

  St st = St.COLD;

  public void start() throws InterruptedException {
    new Thread() {
      @Override
      public void run() {
        st = St.HOT;
      }
    }.start();
    while (!St.HOT.equals(st)) { // expect: PlainSpinLoop: once and keep the value
      Thread.sleep(10);
    }
  }
}
