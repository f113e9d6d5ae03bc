package legacy;

/** Has a bug, and is valid only as Java 8 in ISO-8859-1. */
public final class Greeter {
  private static String text;

  public static String text(int _) {
    if (text == null) {
      text = "Grüße " + System.nanoTime();
    }
    return text;
  }
}
