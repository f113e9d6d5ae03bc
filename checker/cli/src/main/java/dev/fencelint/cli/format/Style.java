package dev.fencelint.cli.format;

/** How a piece of text looks in a terminal. */
enum Style {
  PLAIN("0"),
  PLACE("1"),
  ERROR("1;31"),
  WARNING("1;33"),
  FIX("32");

  private final String code;

  Style(String code) {
    this.code = code;
  }

  /** Users' source and file names go through here, and must not steer the terminal themselves. */
  String apply(String text, boolean colour) {
    String harmless = text.replaceAll("[\\p{Cc}&&[^\t]]", "\uFFFD");
    return colour && this != PLAIN ? "\033[" + code + "m" + harmless + "\033[0m" : harmless;
  }
}
