package dev.fencelint.cli.format;

/** A number with its noun. */
public final class Count {
  private Count() {}

  public static String of(long number, String one, String many) {
    return number + " " + (number == 1 ? one : many);
  }

  static String files(long number) {
    return of(number, "file", "files");
  }

  public static String findings(long number) {
    return of(number, "finding", "findings");
  }
}
