package overridden;


/** No inherited reader runs here, not even the one that is reached through another method. */
final class SealedBox extends Box {
  private volatile boolean filled;

  public void put(StringBuilder text) {
    slots.setPlain(0, text);
    filled = true;
  }

  @Override
  public StringBuilder peek() {
    return filled ? slots.getPlain(0) : null;
  }
}
