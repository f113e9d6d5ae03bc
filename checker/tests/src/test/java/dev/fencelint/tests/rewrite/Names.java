package dev.fencelint.tests.rewrite;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/**
 * Meaningless names for what one program declares. Words in strings change too, since handles name
 * their fields there. A name stays if a library, an annotation or a file has it as well.
 */
final class Names {
  private static final Pattern WORD = Pattern.compile("(?<![\\w\\\\])\\w+");

  private final JavacTask task;
  private final Set<Element> declared = new HashSet<>();
  private final Set<Element> mentioned = new HashSet<>();
  private final Map<String, String> renamed = new HashMap<>();

  Names(JavacTask task, List<Draft> program, Random random) {
    this.task = task;
    program.forEach(draft -> draft.paths().forEach(path -> note(draft, path)));
    Set<String> free = new TreeSet<>();
    declared.forEach(element -> free.add(element.getSimpleName().toString()));
    mentioned.stream()
        .filter(element -> !declared.contains(element))
        .forEach(element -> free.remove(element.getSimpleName().toString()));
    List<String> order = new ArrayList<>(free);
    Collections.shuffle(order, random);
    order.forEach(name -> renamed.put(name, "n\u00e4me" + renamed.size()));
  }

  Text rename(Text text) {
    List<Text> parts = new ArrayList<>();
    int done = 0;
    for (Matcher word = WORD.matcher(text.toString()); word.find(); ) {
      if (renamed.containsKey(word.group())) {
        parts.add(text.slice(done, word.start()));
        parts.add(Text.of(renamed.get(word.group()), text.letters().get(word.start()).line()));
        done = word.end();
      }
    }
    parts.add(text.slice(done, text.letters().size()));
    return Text.join(parts);
  }

  private void note(Draft draft, TreePath path) {
    Tree tree = path.getLeaf();
    Element element = draft.element(path);
    if (element == null) {
      return;
    }
    mentioned.add(element);
    if (element instanceof TypeElement type && tree instanceof ClassTree) {
      noteInherited(type.asType());
      if (type.getNestingKind() == NestingKind.MEMBER
          && type.getKind() != ElementKind.ANNOTATION_TYPE) {
        declared.add(type);
      }
    } else if ((tree instanceof VariableTree || tree instanceof MethodTree)
        && element.getEnclosingElement().getKind() != ElementKind.ANNOTATION_TYPE) {
      declared.add(element);
    }
  }

  /** A method that overrides a library's must keep its name. */
  private void noteInherited(TypeMirror type) {
    for (TypeMirror parent : task.getTypes().directSupertypes(type)) {
      task.getTypes().asElement(parent).getEnclosedElements().stream()
          .filter(member -> member.getKind() == ElementKind.METHOD)
          .forEach(mentioned::add);
      noteInherited(parent);
    }
  }
}
