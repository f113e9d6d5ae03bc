package dev.fencelint.syntax;

import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/**
 * Finds the classes that a file names, that are not among the sources, and that may deal in
 * threads.
 */
final class Libraries {
  private static final List<String> PLATFORM =
      List.of("java.", "javax.", "jdk.", "sun.", "com.sun.");

  /** What the constant pool of such a class holds. */
  private static final List<String> MARKS =
      List.of(
          "VarHandle",
          "Unsafe",
          "concurrent/atomic/",
          "concurrent/Concurrent",
          "CopyOnWrite",
          "/Published;",
          "/Acquires;",
          "/Releases;",
          "/Unacquired;",
          "/Shared;",
          "/LazyInit;",
          "/ThreadLocalBuffer;");

  private final Elements elements;
  private final ClassFiles classFiles;
  private final NameIndex index;
  private final Map<String, Boolean> known = new HashMap<>();

  /** Sources in a package of the platform may have others beside them, which javac finds. */
  private boolean hasPlatformSources;

  Libraries(Elements elements, ClassFiles classFiles, NameIndex index) {
    this.elements = elements;
    this.classFiles = classFiles;
    this.index = index;
    for (ParsedFile file : index.files()) {
      hasPlatformSources |= isPlatform(file.packageName + ".");
    }
  }

  Set<Name> concurrentIn(ParsedFile file) {
    Set<Name> found = new HashSet<>();
    Set<Name> imported = new HashSet<>();
    List<String> scopes =
        new ArrayList<>(List.of(file.packageName.isEmpty() ? "" : file.packageName + "."));
    for (ImportTree declaration : file.tree.getImports()) {
      if (declaration.getQualifiedIdentifier() instanceof MemberSelectTree path) {
        Name name = path.getIdentifier();
        MemberSelectTree type =
            (declaration.isStatic() && path.getExpression() instanceof MemberSelectTree holder)
                ? holder
                : path;
        imported.add(name);
        if (type.getIdentifier().contentEquals("*")) {
          scopes.add(path.getExpression() + ".");
        } else if (!index.declaresClass(type.getIdentifier()) && isConcurrent(type.toString())) {
          found.add(name);
        }
      }
    }
    for (Name name : file.names) {
      if (!imported.contains(name) && !index.declaresClass(name) && looksLikeClass(name)) {
        for (String scope : scopes) {
          if (isConcurrent(scope + name)) {
            found.add(name);
          }
        }
      }
    }
    return found;
  }

  private static boolean looksLikeClass(Name name) {
    String text = name.toString();
    return !text.isEmpty() && Character.isUpperCase(text.charAt(0)) && text.indexOf('_') < 0;
  }

  private boolean isConcurrent(String name) {
    Boolean answer = known.get(name);
    if (answer == null) {
      TypeElement type = isPlatform(name) && !hasPlatformSources ? null : find(name);
      known.put(name, false);
      answer = type != null && isConcurrent(type);
      known.put(name, answer);
    }
    return answer;
  }

  /** A search of every module would take far longer. */
  private @Nullable TypeElement find(String name) {
    ModuleElement unnamed = elements.getModuleElement("");
    return unnamed == null || index.declaresModule()
        ? elements.getTypeElement(name)
        : elements.getTypeElement(unnamed, name);
  }

  /** A class whose bytes are not at hand is a source that javac has found by itself. */
  private boolean isConcurrent(TypeElement type) {
    if (type.getKind() == ElementKind.ANNOTATION_TYPE) {
      return false;
    }
    String pool =
        classFiles
            .read(type)
            .map(bytes -> new String(bytes, StandardCharsets.ISO_8859_1))
            .orElse(MARKS.get(0));
    for (String mark : MARKS) {
      if (pool.contains(mark)) {
        return true;
      }
    }
    for (Element member : type.getEnclosedElements()) {
      if (member.getModifiers().contains(Modifier.VOLATILE)) {
        return true;
      }
    }
    return type.getSuperclass() instanceof DeclaredType parent
        && isConcurrent(parent.asElement().toString());
  }

  private static boolean isPlatform(String name) {
    for (String prefix : PLATFORM) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
