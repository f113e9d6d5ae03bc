package flags;

/** A class that reads a field throughout does not expect it to change while in use. */
public final class Delegate {
  private String target = "";

  public void abort() { new Thread(() -> target = null).start(); }

  public int m0() { return target.length() + 0; } // expect-pedantic: DataRace: 'target'
  public int m1() { return target.length() + 1; } // expect-pedantic: DataRace: 'target'
  public int m2() { return target.length() + 2; } // expect-pedantic: DataRace: 'target'
  public int m3() { return target.length() + 3; } // expect-pedantic: DataRace: 'target'
  public int m4() { return target.length() + 4; } // expect-pedantic: DataRace: 'target'
  public int m5() { return target.length() + 5; } // expect-pedantic: DataRace: 'target'
  public int m6() { return target.length() + 6; } // expect-pedantic: DataRace: 'target'
  public int m7() { return target.length() + 7; } // expect-pedantic: DataRace: 'target'
  public int m8() { return target.length() + 8; } // expect-pedantic: DataRace: 'target'
  public int m9() { return target.length() + 9; } // expect-pedantic: DataRace: 'target'
  public int m10() { return target.length() + 10; } // expect-pedantic: DataRace: 'target'
  public int m11() { return target.length() + 11; } // expect-pedantic: DataRace: 'target'
  public int m12() { return target.length() + 12; } // expect-pedantic: DataRace: 'target'
}
