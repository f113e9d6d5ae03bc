package dev.fencelint.syntax;

import com.sun.source.tree.CompilationUnitTree;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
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
  private final Set<Name> members = new HashSet<>();
  private final Map<Name, BitSet> reaching = new HashMap<>();
  private final Map<Name, BitSet> namingFamily = new HashMap<>();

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
      add(new ParsedFile(files.size(), tree, elements));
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
    for (ParsedFile file : naming(elements.getName(member), reaching(elements.getName(owner)))) {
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

  boolean declaresMember(Name name) {
    return members.contains(name);
  }

  /** A method may also be called as that of a superclass. */
  List<ParsedFile> usersThroughParents(Member member) {
    BitSet candidates = new BitSet();
    Set<Name> seen = new HashSet<>();
    for (Name type = member.owner;
        type != null && classes.contains(type) && seen.add(type);
        type = parents.get(type)) {
      candidates.or(reaching(type));
    }
    return naming(member.name, candidates);
  }

  private List<ParsedFile> naming(Name name, BitSet candidates) {
    List<ParsedFile> found = new ArrayList<>();
    List<ParsedFile> naming = filesByName.getOrDefault(name, List.of());
    // Either may be nearly all files.
    if (candidates.cardinality() < naming.size()) {
      for (int id = candidates.nextSetBit(0); id >= 0; id = candidates.nextSetBit(id + 1)) {
        if (files.get(id).names.contains(name)) {
          found.add(files.get(id));
        }
      }
    } else {
      for (ParsedFile file : naming) {
        if (candidates.get(file.id)) {
          found.add(file);
        }
      }
    }
    return found;
  }

  /** The ids of the files that can get hold of an object of a class. */
  BitSet reaching(Name type) {
    BitSet found = reaching.get(type);
    if (found == null) {
      found = (BitSet) namingFamily(type).clone();
      for (Name name : family(type)) {
        for (Member supplier : suppliers.getOrDefault(name, List.of())) {
          for (ParsedFile file : naming(supplier.name, namingFamily(supplier.owner))) {
            found.set(file.id);
          }
        }
      }
      reaching.put(type, found);
    }
    return found;
  }

  /** The ids of the files that name a class or one of its heirs. */
  private BitSet namingFamily(Name type) {
    BitSet found = namingFamily.get(type);
    if (found == null) {
      found = new BitSet();
      for (Name name : family(type)) {
        for (ParsedFile file : filesByName.getOrDefault(name, List.of())) {
          found.set(file.id);
        }
      }
      namingFamily.put(type, found);
    }
    return found;
  }

  private Set<Name> family(Name type) {
    Set<Name> family = new HashSet<>(List.of(type));
    Deque<Name> pending = new ArrayDeque<>(family);
    while (!pending.isEmpty()) {
      for (Name heir : heirs.getOrDefault(pending.remove(), List.of())) {
        if (family.add(heir)) {
          pending.add(heir);
        }
      }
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
      members.add(member.name);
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
