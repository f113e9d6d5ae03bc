package resets;

/** Whoever recycles an object has it to itself. */
public class Pooled {
  private volatile String name;
  private int uses;

  public void open(String given) { name = given; }

  public void recycle() {
    name = null;
    uses = 0;
  }

  public int length() { return name == null ? uses : name.length(); }
}
