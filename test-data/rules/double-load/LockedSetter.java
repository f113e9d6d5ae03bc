package doubleload;

/** A locked setter may be given null. */
public class LockedSetter {
  private String name;

  public synchronized void rename(String n) {
    name = n;
  }

  public int length() {
    return name != null ? name.length() : 0; // expect-pedantic: DoubleRelaxedLoad: is not coherent
  }
}
