package dev.fencelint.cli.mutate;

import com.github.javaparser.JavaToken;
import com.github.javaparser.ast.body.TypeDeclaration;
import dev.fencelint.cli.parse.ParsedFile;
import dev.fencelint.cli.source.SourceFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which files name a class of which others, so that javac need not parse all for each check. */
final class Mentions {
  private final List<SourceFile> all;
  private final Map<SourceFile, Set<SourceFile>> mentioned = new HashMap<>();

  Mentions(List<SourceFile> all, List<ParsedFile> parsed) {
    this.all = all;
    Map<String, List<SourceFile>> declarers = new HashMap<>();
    for (ParsedFile file : parsed) {
      for (TypeDeclaration<?> type : file.unit().getTypes()) {
        declarers
            .computeIfAbsent(type.getNameAsString(), any -> new ArrayList<>())
            .add(file.source());
      }
    }
    for (ParsedFile file : parsed) {
      Set<SourceFile> named = new LinkedHashSet<>();
      for (JavaToken token : file.unit().getTokenRange().orElseThrow()) {
        named.addAll(declarers.getOrDefault(token.getText(), List.of()));
      }
      mentioned.put(file.source(), named);
    }
  }

  /** These files, in their order, and then all that they can refer to, however indirectly. */
  List<SourceFile> closure(Collection<SourceFile> roots) {
    Set<SourceFile> found = new LinkedHashSet<>(roots);
    if (mentioned.size() < all.size()) {
      // A file that did not parse may declare anything.
      found.addAll(all);
    }
    Deque<SourceFile> pending = new ArrayDeque<>(found);
    while (!pending.isEmpty()) {
      mentioned.getOrDefault(pending.remove(), Set.of()).stream()
          .filter(found::add)
          .forEach(pending::add);
    }
    return List.copyOf(found);
  }
}
