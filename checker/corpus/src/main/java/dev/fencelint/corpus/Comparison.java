package dev.fencelint.corpus;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * One source's findings against its part of the list.
 *
 * @param current the findings in their given order, each with the verdict that was listed for it
 * @param gone the listed findings that are no longer made
 */
record Comparison(List<Entry> current, List<Entry> gone) {
  static Comparison of(List<Entry> listed, List<Entry> found) {
    List<Entry> current = new ArrayList<>(found);
    List<Entry> gone = new ArrayList<>(listed);
    carryOver(gone, current, Entry::hasCodeOf);
    carryOver(gone, current, Entry::hasLineOf);
    return new Comparison(current, gone);
  }

  private static void carryOver(
      List<Entry> listed, List<Entry> current, BiPredicate<Entry, Entry> same) {
    for (int i = 0; i < current.size(); i++) {
      Entry found = current.get(i);
      Entry known = listed.stream().filter(each -> same.test(each, found)).findFirst().orElse(null);
      if (known != null && found.verdict().isEmpty()) {
        listed.remove(known);
        current.set(i, found.judgedAs(known));
      }
    }
  }
}
