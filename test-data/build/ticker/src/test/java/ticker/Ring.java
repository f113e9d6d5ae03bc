package ticker;

import static org.jctools.util.UnsafeRefArrayAccess.calcRefElementOffset;
import static org.jctools.util.UnsafeRefArrayAccess.lpRefElement;
import static org.jctools.util.UnsafeRefArrayAccess.soRefElement;

/** Has a bug that only the class path shows. */
final class Ring {
  private final String[] slots = new String[8];

  void put(int index, String text) {
    soRefElement(slots, calcRefElementOffset(index), text);
  }

  int length(int index) {
    long offset = calcRefElementOffset(index);
    return lpRefElement(slots, offset) == null ? 0 : lpRefElement(slots, offset).length();
  }
}
