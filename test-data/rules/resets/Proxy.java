package resets;

/** A class that loads a field twice throughout does not expect a reset while it is in use. */
final class Proxy {
  private volatile String target;

  public void detach() { target = null; }

  public int m0() { return target == null ? 0 : target.length(); } // expect-pedantic: DoubleVolatileLoad: loaded twice
  public int m1() { return target == null ? 1 : target.length(); } // expect-pedantic: DoubleVolatileLoad: loaded twice
  public int m2() { return target == null ? 2 : target.length(); } // expect-pedantic: DoubleVolatileLoad: loaded twice
  public int m3() { return target == null ? 3 : target.length(); } // expect-pedantic: DoubleVolatileLoad: loaded twice
  public int m4() { return target == null ? 4 : target.length(); } // expect-pedantic: DoubleVolatileLoad: loaded twice
  public int m5() { return target == null ? 5 : target.length(); } // expect-pedantic: DoubleVolatileLoad: loaded twice
  public int m6() { return target == null ? 6 : target.length(); } // expect-pedantic: DoubleVolatileLoad: loaded twice
  public int m7() { return target == null ? 7 : target.length(); } // expect-pedantic: DoubleVolatileLoad: loaded twice
  public int m8() { return target == null ? 8 : target.length(); } // expect-pedantic: DoubleVolatileLoad: loaded twice
  public int m9() { return target == null ? 9 : target.length(); } // expect-pedantic: DoubleVolatileLoad: loaded twice
  public int m10() { return target == null ? 10 : target.length(); } // expect-pedantic: DoubleVolatileLoad: loaded twice
  public int m11() { return target == null ? 11 : target.length(); } // expect-pedantic: DoubleVolatileLoad: loaded twice
  public int m12() { return target == null ? 12 : target.length(); } // expect-pedantic: DoubleVolatileLoad: loaded twice
}
