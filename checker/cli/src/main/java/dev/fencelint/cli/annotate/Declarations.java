package dev.fencelint.cli.annotate;

import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import dev.fencelint.analysis.ContractInference;
import dev.fencelint.analysis.Proposal;
import dev.fencelint.cli.parse.ParsedFile;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds in the syntax trees the declarations that the engine speaks of. */
final class Declarations {
  /** A declaration, by its place, since JavaParser's equals compares shapes. */
  record Place(ParsedFile file, int start) {}

  record Declaration(ParsedFile file, BodyDeclaration<?> node) {
    Place place() {
      return new Place(file, file.start(node));
    }
  }

  private record End(URI file, int offset) {}

  private final ContractInference protocol;
  private final Map<String, List<Declaration>> fields = new HashMap<>();
  private final Map<End, Declaration> methods = new HashMap<>();

  Declarations(List<ParsedFile> files, ContractInference protocol) {
    this.protocol = protocol;
    for (ParsedFile file : files) {
      String prefix =
          file.unit().getPackageDeclaration().map(name -> name.getNameAsString() + ".").orElse("");
      file.unit()
          .getTypes()
          .forEach(type -> addFields(file, type, prefix + type.getNameAsString()));
      for (MethodDeclaration method : file.unit().findAll(MethodDeclaration.class)) {
        methods.put(
            new End(file.source().toUri(), file.end(method)), new Declaration(file, method));
      }
    }
  }

  /** Empty for a library's, a local class's field, and a class that two files declare. */
  Optional<Declaration> of(Proposal.Mark mark) {
    if (mark instanceof Proposal.OnField on) {
      List<Declaration> found =
          fields.getOrDefault(on.field().owner().name() + "#" + on.field().name(), List.of());
      return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
    }
    return protocol
        .declaration(((Proposal.OnMethod) mark).method())
        .map(span -> methods.get(new End(span.file(), span.end())));
  }

  private void addFields(ParsedFile file, TypeDeclaration<?> type, String binaryName) {
    for (BodyDeclaration<?> member : type.getMembers()) {
      if (member instanceof TypeDeclaration<?> nested) {
        addFields(file, nested, binaryName + "$" + nested.getNameAsString());
      } else if (member instanceof FieldDeclaration field) {
        field
            .getVariables()
            .forEach(
                variable ->
                    fields
                        .computeIfAbsent(
                            binaryName + "#" + variable.getNameAsString(), any -> new ArrayList<>())
                        .add(new Declaration(file, field)));
      }
    }
  }
}
