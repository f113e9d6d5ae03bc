package dev.fencelint.syntax;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Name;

/**
 * Finds the names of the plain fields that one file may show to be shared: those that it may assign
 * under a lock, and those that it may use on another thread or through a handle.
 */
final class ExposedNames {
  final Set<Name> fields = new HashSet<>();

  /** The names under a lock, any of which may be that of another file's setter. */
  final Set<Name> setters = new HashSet<>();

  /** The members must have the signs of their own words, and no others yet. */
  ExposedNames(ParsedFile file) {
    for (Member member : around(file.members, each -> each.sign != Sign.NONE)) {
      fields.addAll(member.assigned);
      setters.addAll(member.names);
    }
    for (Member member : around(file.members, each -> each.exposesAll)) {
      fields.addAll(member.names);
    }
  }

  /** Some members, those that use them, and all that any of these use. */
  private static Set<Member> around(List<Member> members, Predicate<Member> isFirst) {
    Set<Member> found = new HashSet<>();
    Set<Name> declared = new HashSet<>();
    for (boolean grew = true; grew; ) {
      grew = false;
      for (Member member : members) {
        if (!found.contains(member)
            && (isFirst.test(member) || !Collections.disjoint(member.names, declared))) {
          if (member.isHeader && isFirst.test(member)) {
            return new HashSet<>(members);
          }
          found.add(member);
          grew |= declared.add(member.name);
        }
      }
    }
    Set<Name> used = new HashSet<>();
    for (Member member : found) {
      used.addAll(member.names);
    }
    for (boolean grew = !found.isEmpty(); grew; ) {
      grew = false;
      for (Member member : members) {
        grew |= used.contains(member.name) && found.add(member) && used.addAll(member.names);
      }
    }
    return found;
  }
}
