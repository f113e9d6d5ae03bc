package dev.fencelint.cli.litmus;

import java.util.HashSet;
import java.util.Set;
import javax.lang.model.SourceVersion;

/** Hands out distinct ASCII names for generated Java, each as near as it can be to a wanted one. */
final class JavaNames {
  private static final int LONGEST = 100;

  private final Set<String> taken;

  JavaNames(Set<String> reserved) {
    taken = new HashSet<>(reserved);
  }

  static String ascii(String text) {
    String name = text.replaceAll("[^A-Za-z0-9_]", "_").replaceFirst("^(?![A-Za-z_])", "_");
    return name.substring(0, Math.min(name.length(), LONGEST));
  }

  String fresh(String wanted) {
    String name = ascii(wanted);
    for (int suffix = 2; SourceVersion.isKeyword(name) || !taken.add(name); suffix++) {
      name = ascii(wanted) + suffix;
    }
    return name;
  }
}
