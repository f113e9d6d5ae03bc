package dev.fencelint.cli.annotate;

import static dev.fencelint.cli.parse.ParsedSources.solved;

import com.github.javaparser.JavaToken;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.ImportDeclaration;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import dev.fencelint.cli.fix.Patch;
import dev.fencelint.cli.parse.ParsedFile;
import dev.fencelint.report.Fix;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Words annotations and their imports as insertions into one file, which keep every other byte. */
final class Insertions {
  private static final String PACKAGE = "dev.fencelint.annotations";

  private final ParsedFile file;
  private final String text;
  private final Set<String> imports = new TreeSet<>();
  private final Map<Integer, String> additions = new TreeMap<>();
  private int count;

  Insertions(ParsedFile file) {
    this.file = file;
    this.text = file.source().text();
  }

  void annotate(BodyDeclaration<?> declaration, String annotation) {
    int start = file.start(declaration);
    String indent = text.substring(file.lineStart(declaration), start);
    boolean ownLine =
        indent.isBlank()
            && (declaration.isMethodDeclaration() || startsWithAnnotationLine(declaration));
    additions.merge(
        start,
        "@" + nameAt(declaration, annotation) + (ownLine ? file.lineEnd() + indent : " "),
        String::concat);
    count++;
  }

  int count() {
    return count;
  }

  Patch patch() {
    Map<Integer, String> all = new TreeMap<>();
    addImports(all);
    additions.forEach((offset, addition) -> all.merge(offset, addition, String::concat));
    List<Fix.Edit> edits = new ArrayList<>();
    all.forEach(
        (offset, addition) ->
            edits.add(new Fix.Edit(file.source().toUri(), offset, offset, addition)));
    return Patch.of(new Fix("declare the contracts", edits));
  }

  private boolean startsWithAnnotationLine(BodyDeclaration<?> declaration) {
    return declaration
        .getAnnotations()
        .getFirst()
        .filter(first -> restOfLine(file.end(first)).isBlank())
        .isPresent();
  }

  /** The simple name, unless that means something else here, or would come to. */
  private String nameAt(BodyDeclaration<?> declaration, String simple) {
    String qualified = PACKAGE + "." + simple;
    ClassOrInterfaceType probe = new ClassOrInterfaceType(null, simple);
    probe.setParentNode(declaration);
    Optional<String> meaning = solved(() -> probe.resolve().describe());
    probe.setParentNode(null);
    if (meaning.filter(name -> !name.equals(qualified)).isPresent()) {
      return qualified;
    } else if (isImported(qualified, false)) {
      return simple;
    }
    boolean onDemand = isImported(PACKAGE, true);
    boolean taken =
        file.unit().getImports().stream()
            .anyMatch(other -> other.getName().getIdentifier().equals(simple));
    if (taken || (!onDemand && isMentioned(simple))) {
      return qualified;
    } else if (!onDemand) {
      imports.add(qualified);
    }
    return simple;
  }

  private boolean isImported(String name, boolean onDemand) {
    return file.unit().getImports().stream()
        .anyMatch(each -> each.isAsterisk() == onDemand && each.getNameAsString().equals(name));
  }

  private boolean isMentioned(String name) {
    for (JavaToken token : file.unit().getTokenRange().orElseThrow()) {
      if (token.getText().equals(name)) {
        return true;
      }
    }
    return false;
  }

  /** Each goes before the first that sorts after it, or else after the last. */
  private void addImports(Map<Integer, String> all) {
    String lineEnd = file.lineEnd();
    List<ImportDeclaration> present =
        file.unit().getImports().stream().filter(each -> !each.isStatic()).toList();
    StringBuilder last = new StringBuilder();
    for (String name : imports) {
      String line = "import " + name + ";";
      present.stream()
          .filter(other -> other.getNameAsString().compareTo(name) > 0)
          .findFirst()
          .ifPresentOrElse(
              next -> all.merge(file.start(next), line + lineEnd, String::concat),
              () -> last.append(lineEnd).append(line));
    }
    if (last.isEmpty()) {
      return;
    }
    Optional<? extends Node> before =
        present.isEmpty() ? lastOfHeader() : Optional.of(present.get(present.size() - 1));
    if (before.isEmpty()) {
      all.put(startOfFirstType(), last.substring(lineEnd.length()) + lineEnd + lineEnd);
    } else {
      int end = file.end(before.get());
      String rest = restOfLine(end);
      all.put(
          rest.isBlank() || rest.strip().startsWith("//") ? end + rest.length() : end,
          (present.isEmpty() ? lineEnd : "") + last);
    }
  }

  private Optional<? extends Node> lastOfHeader() {
    CompilationUnit unit = file.unit();
    return unit.getImports().isEmpty() ? unit.getPackageDeclaration() : unit.getImports().getLast();
  }

  /** With its Javadoc, and below any other comment, such as a licence. */
  private int startOfFirstType() {
    int start = file.start(file.unit().getType(0));
    JavaToken first = file.unit().getType(0).getTokenRange().orElseThrow().getBegin();
    int length = 0;
    for (Optional<JavaToken> token = first.getPreviousToken();
        token.isPresent();
        token = token.get().getPreviousToken()) {
      String words = token.get().getText();
      length += words.length();
      if (!words.isBlank()) {
        return words.startsWith("/**") ? start - length : start;
      }
    }
    return start;
  }

  private String restOfLine(int offset) {
    return text.substring(offset).lines().findFirst().orElse("");
  }
}
