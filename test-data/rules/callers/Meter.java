package callers;

/** Its callers in another file decide which of its plain writes can meet a read. */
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
}
