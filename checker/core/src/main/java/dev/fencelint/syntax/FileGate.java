package dev.fencelint.syntax;

import com.sun.source.tree.CompilationUnitTree;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Name;
import javax.lang.model.util.Elements;

/**
 * Tells by names alone in which files the default rules can find nothing, before javac attributes
 * them.
 *
 * <p>A {@link Sign} starts at a keyword or at a library's name, and spreads to the members that use
 * that member. Only a chosen mode spreads through every caller; the others pass from file to file
 * through accessors alone.
 */
public final class FileGate {
  private final NameIndex index;
  private final Map<Name, Sign> words = new HashMap<>();
  private final Set<Name> exposing = new HashSet<>();

  /** For each file, the signs of the members that it can use. */
  private final Map<ParsedFile, Map<Name, Sign>> visible = new HashMap<>();

  /** By the names of a class and its member, which are all that users go by. */
  private final Map<List<Name>, Sign> exported = new HashMap<>();

  private final Set<ParsedFile> pending = new LinkedHashSet<>();
  private final Set<CompilationUnitTree> quiet = new HashSet<>();

  public FileGate(NameIndex index, Elements elements, ClassFiles classFiles) {
    this.index = index;
    findWords();
    Libraries libraries = new Libraries(elements, classFiles, index);
    Map<Name, BitSet> exposedBy = new HashMap<>();
    Map<Name, BitSet> calledBy = new HashMap<>();
    for (ParsedFile file : index.files()) {
      if (start(file, libraries.concurrentIn(file))) {
        ExposedNames exposed = new ExposedNames(file);
        note(exposedBy, exposed.fields, file);
        note(calledBy, exposed.setters, file);
      }
    }
    for (ParsedFile file : index.files()) {
      for (Member setter : file.members) {
        if (setter.isAccessor && !setter.assigned.isEmpty() && isAmong(calledBy, setter, file)) {
          note(exposedBy, setter.assigned, file);
        }
      }
    }
    for (ParsedFile file : index.files()) {
      for (Member field : file.members) {
        if (field.isMutableField && isAmong(exposedBy, field, file)) {
          field.sign = field.sign.max(Sign.SHARED);
        }
      }
    }
    pending.addAll(index.files());
    while (!pending.isEmpty()) {
      ParsedFile file = pending.iterator().next();
      pending.remove(file);
      spread(file);
    }
    for (ParsedFile file : index.files()) {
      if (isQuiet(file)) {
        quiet.add(file.tree);
      }
    }
    visible.clear();
    exported.clear();
  }

  /** True also for a file that is not in the index. */
  public boolean admits(CompilationUnitTree tree) {
    return !quiet.contains(tree);
  }

  /**
   * A project's own {@code execute} or {@code submit} starts no task where nothing names an
   * executor.
   */
  private void findWords() {
    boolean namesExecutor = false;
    for (Name name : index.names()) {
      String word = name.toString();
      Sign sign = Sign.ofWord(word);
      if (sign != Sign.NONE) {
        words.put(name, sign);
        namesExecutor |= Sign.namesExecutor(word);
        if (Sign.exposesAll(word)) {
          exposing.add(name);
        }
      }
    }
    if (!namesExecutor) {
      words
          .keySet()
          .removeIf(name -> Sign.givesTask(name.toString()) && index.declaresMember(name));
      exposing.retainAll(words.keySet());
    }
  }

  /** Gives each member the sign of its own words, and tells whether there is any. */
  private boolean start(ParsedFile file, Set<Name> libraryNames) {
    Map<Name, Sign> signs = new HashMap<>();
    visible.put(file, signs);
    Sign floor = Sign.NONE;
    for (Name name : file.names) {
      // What a missing library is used for does not show, nor what a static import of all its
      // members brings.
      boolean isVague =
          libraryNames.contains(name)
              || (words.get(name) == Sign.ORDERS
                  && (name.contentEquals("agrona") || name.contentEquals("jctools")));
      floor = isVague ? Sign.SHARED : floor;
    }
    for (Name name : libraryNames) {
      signs.put(name, Sign.ORDERS);
    }
    boolean hasAny = false;
    for (Member member : file.members) {
      member.sign = member.sign.max(floor).max(strongest(member, words));
      member.exposesAll = floor != Sign.NONE || !Collections.disjoint(exposing, member.names);
      hasAny |= member.sign != Sign.NONE;
    }
    return hasAny;
  }

  private static void note(Map<Name, BitSet> filesByName, Set<Name> names, ParsedFile file) {
    for (Name name : names) {
      filesByName.computeIfAbsent(name, any -> new BitSet()).set(file.id);
    }
  }

  /** Whether a member's name is noted for its own file, or for one that can use the member. */
  private boolean isAmong(Map<Name, BitSet> filesByName, Member member, ParsedFile home) {
    BitSet files = filesByName.get(member.name);
    return files != null
        && (files.get(home.id)
            || (!member.isPrivate && files.intersects(index.reaching(member.owner))));
  }

  private void spread(ParsedFile file) {
    Map<Name, Sign> signs = Objects.requireNonNull(visible.get(file));
    boolean hasChanged;
    do {
      hasChanged = false;
      for (Member member : file.members) {
        Sign used = signs.isEmpty() ? Sign.NONE : strongest(member, signs);
        member.sign = member.sign.max(used == Sign.SHARED && !member.isAccessor ? Sign.USES : used);
        hasChanged |= member.sign.exceeds(Sign.USES) && raise(signs, member.name, member.sign);
      }
    } while (hasChanged);
    for (Member member : file.members) {
      Sign sign =
          member.sign == Sign.ORDERS ? Sign.ORDERS : member.isAccessor ? Sign.SHARED : Sign.USES;
      boolean reachesUsers =
          !member.isPrivate && member.sign.exceeds(member.isAccessor ? Sign.USES : Sign.SHARED);
      if (reachesUsers && raise(exported, List.of(member.owner, member.name), sign)) {
        for (ParsedFile user : index.usersThroughParents(member)) {
          if (raise(Objects.requireNonNull(visible.get(user)), member.name, sign)) {
            pending.add(user);
          }
        }
      }
    }
  }

  private static Sign strongest(Member member, Map<Name, Sign> signs) {
    Sign strongest = Sign.NONE;
    for (Name name : member.names) {
      strongest = strongest.max(signs.getOrDefault(name, Sign.NONE));
    }
    return strongest;
  }

  private static <K> boolean raise(Map<K, Sign> signs, K name, Sign sign) {
    boolean isStronger = sign.exceeds(signs.getOrDefault(name, Sign.NONE));
    if (isStronger) {
      signs.put(name, sign);
    }
    return isStronger;
  }

  private static boolean isQuiet(ParsedFile file) {
    for (Member member : file.members) {
      if (member.maySpin || member.sign.exceeds(Sign.SHARING)) {
        return false;
      }
    }
    return true;
  }
}
