package doubleload;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** Ways to write a test and a second load. */
public class Forms {
  private static String shared;
  private String checked;
  private final AtomicReference<String> cell = new AtomicReference<>();

  public static String library() {
    if (Objects.isNull(shared)) { shared = String.valueOf(System.nanoTime()); }
    return shared; // expect-pedantic: DoubleRelaxedLoad: not coherent
  }

  public String doubleChecked() {
    if (checked == null) {
      synchronized (this) {
        if (checked == null) { checked = toString(); }
      }
    }
    return checked; // expect: DoubleRelaxedLoad: not coherent
  }

  public String doubleCheckedOnce() {
    String value = checked;
    if (value == null) {
      synchronized (this) {
        if (checked == null) { checked = toString(); }
        value = checked;
      }
    }
    return value;
  }

  public void reset(String value) { cell.set(value); cell.set(null); }

  public int conditional() {
    return Objects.nonNull(cell.getOpaque()) ? cell.getOpaque().length() : 0; // expect: DoubleRelaxedLoad: undo the test
  }

  public int pattern() {
    if (cell.getOpaque() instanceof String) {
      return cell.getOpaque().length(); // expect: DoubleRelaxedLoad: loaded twice
    }
    return 0;
  }

  public int guardClause() {
    if (cell.getPlain() == null) { throw new IllegalStateException(); }
    return cell.getAcquire().length(); // expect: DoubleRelaxedLoad: loaded twice
  }

  public int loop() {
    while (cell.getOpaque() == null) { Thread.onSpinWait(); }
    return cell.getOpaque().length(); // expect: DoubleRelaxedLoad: loaded twice
  }
}
