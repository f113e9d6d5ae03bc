package dev.fencelint.cli.lsp;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import dev.fencelint.cli.check.Syntax;
import dev.fencelint.report.Finding;
import dev.fencelint.report.Fix;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The edits that put a finding's rule in the {@code @SuppressWarnings} of a declaration. */
final class SuppressFixes extends TreeScanner<@Nullable Void, @Nullable Void> {
  private final Finding finding;
  private final Syntax syntax;
  private final String literal;
  private final List<Fix> fixes = new ArrayList<>();

  private SuppressFixes(Finding finding, Syntax syntax) {
    this.finding = finding;
    this.syntax = syntax;
    this.literal = '"' + finding.rule().name() + '"';
  }

  /** One for each named declaration around the finding, innermost first. */
  static List<Fix> of(Finding finding, Syntax syntax) {
    SuppressFixes scanner = new SuppressFixes(finding, syntax);
    scanner.scan(syntax.unit().getTypeDecls(), null);
    return List.copyOf(scanner.fixes);
  }

  @Override
  public @Nullable Void visitClass(ClassTree tree, @Nullable Void unused) {
    super.visitClass(tree, null);
    if (!tree.getSimpleName().isEmpty()) {
      offer(tree, tree.getModifiers(), "class " + tree.getSimpleName());
    }
    return null;
  }

  @Override
  public @Nullable Void visitMethod(MethodTree tree, @Nullable Void unused) {
    super.visitMethod(tree, null);
    boolean isConstructor = tree.getReturnType() == null;
    offer(tree, tree.getModifiers(), isConstructor ? "the constructor" : tree.getName() + "()");
    return null;
  }

  @Override
  public @Nullable Void visitVariable(VariableTree tree, @Nullable Void unused) {
    super.visitVariable(tree, null);
    offer(tree, tree.getModifiers(), "the declaration of " + tree.getName());
    return null;
  }

  private void offer(Tree declaration, ModifiersTree modifiers, String name) {
    int start = syntax.start(declaration);
    if (start < 0 || start > finding.at().start() || syntax.end(declaration) < finding.at().end()) {
      return;
    }
    Optional<? extends AnnotationTree> present =
        modifiers.getAnnotations().stream().filter(SuppressFixes::isSuppressWarnings).findFirst();
    List<Fix.Edit> edits = present.isPresent() ? extend(present.get()) : annotate(start);
    // In "int a = f(), b = g();" both declarations start alike, and one annotation serves them.
    if (fixes.stream().noneMatch(other -> other.edits().equals(edits))) {
      fixes.add(new Fix("suppress %s in %s".formatted(finding.rule().name(), name), edits));
    }
  }

  private static boolean isSuppressWarnings(AnnotationTree annotation) {
    return annotation.getAnnotationType().toString().matches("(java\\.lang\\.)?SuppressWarnings");
  }

  private List<Fix.Edit> annotate(int start) {
    String text = syntax.file().text();
    int lineStart = Math.max(text.lastIndexOf('\n', start), text.lastIndexOf('\r', start)) + 1;
    String before = text.substring(lineStart, start);
    String lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
    String gap = before.isBlank() ? lineEnd + before : " ";
    return List.of(replace(start, start, annotation() + gap));
  }

  private List<Fix.Edit> extend(AnnotationTree present) {
    if (present.getArguments().isEmpty()) {
      return List.of(replace(syntax.start(present), syntax.end(present), annotation()));
    }
    ExpressionTree argument = present.getArguments().get(0);
    ExpressionTree value =
        argument instanceof AssignmentTree named ? named.getExpression() : argument;
    int start = syntax.start(value);
    int end = syntax.end(value);
    if (!(value instanceof NewArrayTree array)) {
      return List.of(replace(start, start, "{"), replace(end, end, ", " + literal + "}"));
    }
    List<? extends ExpressionTree> names = array.getInitializers();
    if (names == null || names.isEmpty()) {
      return List.of(replace(start, end, literal));
    }
    int last = syntax.end(names.get(names.size() - 1));
    return List.of(replace(last, last, ", " + literal));
  }

  private String annotation() {
    return "@SuppressWarnings(" + literal + ")";
  }

  private Fix.Edit replace(int start, int end, String text) {
    return new Fix.Edit(finding.at().file(), start, end, text);
  }
}
