package doubleload;

import java.lang.ref.SoftReference;

/** A static is renewed when it is unset or cleared. */
public final class SoftCache {
  private static SoftReference<String> text;

  public static String text() {
    String s = text == null ? null : text.get(); // expect-pedantic: DoubleRelaxedLoad: is not coherent
    if (s == null) {
      s = "x";
      text = new SoftReference<>(s); // expect-pedantic: MissingRelease: the writes that built it
    }
    return s;
  }
}
