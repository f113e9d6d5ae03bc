package callers;

import java.util.concurrent.Executor;

/** Its callers decide which of its plain writes can meet a read. */
@Meter.ThreadSafe
public final class Meter {
  @interface ThreadSafe {}

  private String unit;
  private String label;
  private int scale;
  private int offset;

  public void setUnit(String unit) { this.unit = unit; }

  public String unit() { return unit; }

  public void setLabel(String label) { this.label = label; }

  public String label() { return label; }

  public void setScale(int scale) { this.scale = scale; }

  public int scale() { return scale; } // expect: DataRace: 'scale'

  public void setOffset(int offset) { this.offset = offset; }

  public int offset() { return offset; } // expect: DataRace: 'offset'

  public static Meter inLitres() {
    Meter meter = new Meter();
    meter.setUnit("litres");
    meter.setScale(1);
    return meter;
  }

  public static Meter spare() {
    Meter spare = make();
    spare.setLabel("spare");
    return spare;
  }

  public static void rescale(Meter meter) { meter.setScale(2); }

  public static void watch(Executor executor) {
    Meter watched = new Meter();
    executor.execute(() -> System.out.println(watched));
    watched.setOffset(3);
  }

  private static Meter make() { return new Meter(); }
}
