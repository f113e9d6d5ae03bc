package dev.fencelint.model;

import org.jspecify.annotations.Nullable;

/** What variables and registers may be called. */
final class Identifiers {
  private Identifiers() {}

  /** Where the identifier that starts at {@code start} ends; {@code start} if there is none. */
  static int end(String text, int start) {
    int end = start;
    while (end < text.length()) {
      int c = text.codePointAt(end);
      boolean fits =
          end == start ? Character.isJavaIdentifierStart(c) : Character.isJavaIdentifierPart(c);
      // Ignorable characters include terminal escapes, and javac drops them from names anyway.
      if (!fits || Character.isIdentifierIgnorable(c)) {
        break;
      }
      end += Character.charCount(c);
    }
    return end;
  }

  static void check(String name) {
    if (name.isEmpty() || end(name, 0) != name.length()) {
      throw new IllegalArgumentException("'" + name + "' is not a Java identifier");
    }
  }

  static void check(String variable, @Nullable String register) {
    check(variable);
    if (register != null) {
      check(register);
    }
  }
}
