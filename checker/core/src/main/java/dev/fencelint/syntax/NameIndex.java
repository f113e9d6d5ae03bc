package dev.fencelint.syntax;

import com.sun.source.tree.CompilationUnitTree;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import javax.lang.model.element.Name;
import javax.lang.model.util.Elements;
import javax.tools.JavaFileObject;

/**
 * Which names each source file of a compilation mentions. Whoever asks holds the task's monitor.
 */
public final class NameIndex {
  private final Elements elements;
  private final List<ParsedFile> files = new ArrayList<>();
  private final Set<Name> classes = new HashSet<>();
  private final Map<Name, List<ParsedFile>> filesByName = new HashMap<>();
  private final Map<Name, List<Member>> members = new HashMap<>();
  private final Map<Name, Set<ParsedFile>> reaching = new HashMap<>();
  private final Map<Name, Set<Name>> families = new HashMap<>();

  /** By the simple name of a class: those of the classes that say they extend it. */
  private final Map<Name, List<Name>> heirs = new HashMap<>();

  /** By the simple name of a class: the fields and methods that may give an object of it. */
  private final Map<Name, List<Member>> suppliers = new HashMap<>();

  private final Map<Name, Name> parents = new HashMap<>();
  private boolean declaresModule;

  /** None of the trees may be desugared yet. */
  public NameIndex(Elements elements, Collection<? extends CompilationUnitTree> trees) {
    this.elements = elements;
    Map<URI, CompilationUnitTree> sorted = new TreeMap<>();
    for (CompilationUnitTree tree : trees) {
      sorted.put(tree.getSourceFile().toUri(), tree);
    }
    for (CompilationUnitTree tree : sorted.values()) {
      add(new ParsedFile(tree, elements));
    }
  }

  /**
   * The files that mention a member's name, and also its class, an heir of that, or a member that
   * gives one.
   *
   * @param home the only package to look in, if other packages cannot use the member
   */
  public List<CompilationUnitTree> mentioning(String owner, String member, Optional<String> home) {
    List<CompilationUnitTree> trees = new ArrayList<>();
    for (ParsedFile file : users(elements.getName(owner), elements.getName(member))) {
      if (home.isEmpty() || file.packageName.equals(home.get())) {
        trees.add(file.tree);
      }
    }
    return trees;
  }

  List<ParsedFile> files() {
    return files;
  }

  boolean declaresClass(Name name) {
    return classes.contains(name);
  }

  Set<Name> names() {
    return filesByName.keySet();
  }

  List<Member> membersNamed(Name name) {
    return members.getOrDefault(name, List.of());
  }

  boolean canReach(ParsedFile file, Name type) {
    return reaching(type).contains(file);
  }

  private List<ParsedFile> users(Name owner, Name member) {
    List<ParsedFile> users = new ArrayList<>(filesByName.getOrDefault(member, List.of()));
    users.retainAll(reaching(owner));
    return users;
  }

  /** A method may also be called as that of a superclass. */
  Set<ParsedFile> usersThroughParents(Member member) {
    Set<ParsedFile> users = new LinkedHashSet<>();
    Set<Name> seen = new HashSet<>();
    for (Name type = member.owner;
        type != null && classes.contains(type) && seen.add(type);
        type = parents.get(type)) {
      users.addAll(users(type, member.name));
    }
    return users;
  }

  /** The files that can get hold of an object of a class. */
  private Set<ParsedFile> reaching(Name type) {
    Set<ParsedFile> found = reaching.get(type);
    if (found == null) {
      found = new HashSet<>();
      for (Name name : family(type)) {
        found.addAll(filesByName.getOrDefault(name, List.of()));
        for (Member supplier : suppliers.getOrDefault(name, List.of())) {
          for (ParsedFile file : filesByName.getOrDefault(supplier.name, List.of())) {
            if (!found.contains(file)
                && !Collections.disjoint(file.names, family(supplier.owner))) {
              found.add(file);
            }
          }
        }
      }
      reaching.put(type, found);
    }
    return found;
  }

  private Set<Name> family(Name type) {
    Set<Name> family = families.get(type);
    if (family == null) {
      family = new HashSet<>(List.of(type));
      Deque<Name> pending = new ArrayDeque<>(family);
      while (!pending.isEmpty()) {
        for (Name heir : heirs.getOrDefault(pending.remove(), List.of())) {
          if (family.add(heir)) {
            pending.add(heir);
          }
        }
      }
      families.put(type, family);
    }
    return family;
  }

  private void add(ParsedFile file) {
    files.add(file);
    declaresModule |=
        file.tree.getSourceFile().isNameCompatible("module-info", JavaFileObject.Kind.SOURCE);
    classes.addAll(file.classes);
    for (Name name : file.names) {
      put(filesByName, name, file);
    }
    for (ParsedFile.Lineage lineage : file.lineages) {
      put(heirs, lineage.parent(), lineage.heir());
      parents.put(lineage.heir(), lineage.parent());
    }
    for (Member member : file.members) {
      put(members, member.name, member);
      for (Name type : member.isPrivate ? Set.<Name>of() : member.supplied) {
        put(suppliers, type, member);
      }
    }
  }

  private static <T> void put(Map<Name, List<T>> map, Name key, T value) {
    List<T> values = map.get(key);
    if (values == null) {
      values = new ArrayList<>(2);
      map.put(key, values);
    }
    values.add(value);
  }

  boolean declaresModule() {
    return declaresModule;
  }
}
