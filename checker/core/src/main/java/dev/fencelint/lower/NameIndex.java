package dev.fencelint.lower;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import dev.fencelint.ir.TypeRef;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Name;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** Which names each source file of a compilation mentions. It needs only the parsed trees. */
final class NameIndex {
  /** The names in one file. */
  private record Mentions(CompilationUnitTree tree, String packageName, Set<Name> names) {}

  private final Elements elements;
  private final List<Mentions> files = new ArrayList<>();
  private final Map<Name, List<Mentions>> users = new HashMap<>();

  /** By the simple name of a class: those of the classes that say they extend it. */
  private final Map<Name, List<Name>> heirs = new HashMap<>();

  NameIndex(Elements elements, Collection<? extends CompilationUnitTree> trees) {
    this.elements = elements;
    for (CompilationUnitTree tree : trees) {
      files.add(new Mentions(tree, Objects.toString(tree.getPackageName(), ""), scan(tree)));
    }
    files.sort(Comparator.comparing(file -> file.tree().getSourceFile().toUri()));
  }

  /** The files that mention a name, and also its class or an heir of that. */
  List<CompilationUnitTree> mentioning(TypeRef owner, String member, boolean exported) {
    Name name = elements.getName(member);
    String packageName = owner.packageName();
    return users.computeIfAbsent(elements.getName(owner.simpleName()), this::usersOf).stream()
        .filter(
            file ->
                file.names().contains(name) && (exported || file.packageName().equals(packageName)))
        .map(Mentions::tree)
        .toList();
  }

  private List<Mentions> usersOf(Name type) {
    Set<Name> family = family(type);
    return files.stream().filter(file -> !Collections.disjoint(file.names(), family)).toList();
  }

  private Set<Name> family(Name type) {
    Set<Name> family = new HashSet<>(List.of(type));
    Deque<Name> pending = new ArrayDeque<>(family);
    while (!pending.isEmpty()) {
      heirs.getOrDefault(pending.remove(), List.of()).stream()
          .filter(family::add)
          .forEach(pending::add);
    }
    return family;
  }

  private Set<Name> scan(CompilationUnitTree tree) {
    Set<Name> names = new HashSet<>();
    TreeScanner<@Nullable Void, @Nullable Void> scanner =
        new TreeScanner<>() {
          @Override
          public @Nullable Void visitIdentifier(IdentifierTree identifier, @Nullable Void unused) {
            names.add(identifier.getName());
            return null;
          }

          @Override
          public @Nullable Void visitMemberSelect(MemberSelectTree select, @Nullable Void unused) {
            names.add(select.getIdentifier());
            return scan(select.getExpression(), null);
          }

          @Override
          public @Nullable Void visitMemberReference(
              MemberReferenceTree reference, @Nullable Void unused) {
            names.add(reference.getName());
            return scan(reference.getQualifierExpression(), null);
          }

          @Override
          public @Nullable Void visitLiteral(LiteralTree literal, @Nullable Void unused) {
            // A handle names its field in a string.
            if (literal.getValue() instanceof String text && SourceVersion.isIdentifier(text)) {
              names.add(elements.getName(text));
            }
            return null;
          }

          @Override
          public @Nullable Void visitClass(ClassTree type, @Nullable Void unused) {
            names.add(type.getSimpleName());
            Name parent = simpleName(type.getExtendsClause());
            if (parent != null && !type.getSimpleName().isEmpty()) {
              heirs.computeIfAbsent(parent, any -> new ArrayList<>()).add(type.getSimpleName());
            }
            return super.visitClass(type, null);
          }
        };
    try {
      scanner.scan(tree, null);
    } catch (StackOverflowError tooDeep) {
      // Lowering reports such a file as skipped, so it has no accesses to find.
      names.clear();
    }
    return names;
  }

  private static @Nullable Name simpleName(@Nullable Tree type) {
    if (type instanceof ParameterizedTypeTree generic) {
      return simpleName(generic.getType());
    }
    return type instanceof IdentifierTree simple
        ? simple.getName()
        : type instanceof MemberSelectTree qualified ? qualified.getIdentifier() : null;
  }
}
