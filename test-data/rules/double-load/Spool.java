package doubleload;


/** Most methods go without the lock, but the one that clears the field takes it for that alone. */
class Spool {
  private StringBuilder text = new StringBuilder();

  String close() {
    StringBuilder last;
    synchronized (this) {
      last = text;
      text = null;
    }
    return String.valueOf(last);
  }

  int length() {
    return text == null ? 0 : text.length(); // expect: DoubleRelaxedLoad: may undo the test
  }

  void add(char c) {
    text.append(c);
  }

  void add(int number) {
    text.append(number);
  }

  void clear() {
    text.setLength(0);
  }
}
