package dev.fencelint.rewrite;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;

/** Whether a file may use what came with Java 9: {@code VarHandle}, and the atomics' modes. */
public enum Release {
  /** The compilation is the user's build, and so has their release. */
  OF_COMPILATION,
  /** The compilation says nothing of the build, so the file must use something newer than 8. */
  OF_SOURCE;

  private static final Pattern NEWER_TYPES =
      Pattern.compile(
          "java\\.lang\\.(invoke\\.VarHandle|foreign\\.\\w+|Module|ProcessHandle|Record|StackWalker"
              + "|ScopedValue|ref\\.Cleaner)|java\\.util\\.concurrent\\.Flow|java\\.net\\.http\\.\\w+"
              + "|jdk\\.internal\\.(misc|vm\\.annotation)\\.\\w+");
  private static final Pattern NEWER_METHODS =
      Pattern.compile(
          "java\\.lang\\.Thread\\.(onSpinWait|ofVirtual|ofPlatform|threadId)"
              + "|java\\.lang\\.String\\.(isBlank|strip\\w*|repeat|lines|formatted)"
              + "|java\\.lang\\.ref\\.Reference\\.reachabilityFence"
              + "|java\\.util\\.(List|Set|Map)\\.(of|copyOf|entry|ofEntries)"
              + "|java\\.util\\.Objects\\.(check\\w+|requireNonNullElse\\w*)"
              + "|java\\.util\\.Optional\\.(isEmpty|or|stream|ifPresentOrElse)"
              + "|java\\.util\\.stream\\.Stream\\.(toList|takeWhile|dropWhile|ofNullable)"
              + "|java\\.util\\.concurrent\\.atomic\\.\\w+\\."
              + "(\\w+(Plain|Opaque|Acquire|Release|Volatile)|compareAndExchange)");

  boolean admitsJava9(SourceText source, Elements elements) {
    // Before release 9 there are no modules, even where -source leaves the newer classes in view.
    return elements.getModuleOf(elements.getTypeElement(Object.class.getName())) != null
        && (this == OF_COMPILATION || source.trees().stream().anyMatch(it -> isNewer(source, it)));
  }

  /** Whether it is a method of the JDK that Java 8 is known to lack. */
  static boolean isNewer(ExecutableElement method) {
    return NEWER_METHODS
        .matcher(Callables.ownerOf(method) + "." + method.getSimpleName())
        .matches();
  }

  private static boolean isNewer(SourceText source, TreePath path) {
    Tree tree = path.getLeaf();
    return switch (tree.getKind()) {
      case RECORD, SWITCH_EXPRESSION, BINDING_PATTERN -> true;
      case CASE -> ((CaseTree) tree).getCaseKind() == CaseTree.CaseKind.RULE;
      case STRING_LITERAL -> source.isWritten(tree) && source.of(tree).startsWith("\"\"\"");
      case VARIABLE -> isDeclaredWithVar(source, (VariableTree) tree);
      case IDENTIFIER, MEMBER_SELECT, MEMBER_REFERENCE -> {
        Element named = source.element(path);
        yield named instanceof TypeElement type
            ? NEWER_TYPES.matcher(type.getQualifiedName()).matches()
            : named instanceof ExecutableElement method && isNewer(method);
      }
      default -> false;
    };
  }

  /** Lombok's {@code var} is older than Java's. */
  private static boolean isDeclaredWithVar(SourceText source, VariableTree local) {
    return source.isWritten(local)
        && source.text().startsWith("var ", source.start(local))
        && !source.text().contains("import lombok");
  }
}
