package dev.fencelint.cli.mutate;

import static dev.fencelint.cli.parse.ParsedSources.solved;
import static java.util.stream.Collectors.toSet;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.resolution.Resolvable;
import com.github.javaparser.resolution.declarations.AssociableToAST;
import dev.fencelint.cli.parse.ParsedFile;
import dev.fencelint.ir.AccessMode;
import dev.fencelint.lower.AccessModes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Recognises a relaxed load of a shared variable: a call in the access-mode table, a plain field
 * that has a handle or a contract, or a method that only returns one of these.
 */
final class RelaxedLoads {
  private final AccessModes table;
  private final AtomicCalls calls;

  /** By name, since most names need not be resolved at all. */
  private final Map<String, List<Node>> declarations = new HashMap<>();

  RelaxedLoads(AccessModes table, AtomicCalls calls, List<ParsedFile> files) {
    this.table = table;
    this.calls = calls;
    files.forEach(this::addFields);
    files.stream()
        .flatMap(file -> file.unit().findAll(MethodDeclaration.class).stream())
        .filter(method -> method.getBody().flatMap(this::onlyResult).filter(this::is).isPresent())
        .toList()
        .forEach(accessor -> add(accessor.getNameAsString(), accessor));
  }

  boolean is(Expression expression) {
    if (expression instanceof EnclosedExpr enclosed) {
      return is(enclosed.getInner());
    } else if (expression instanceof CastExpr cast) {
      return is(cast.getExpression());
    } else if (expression instanceof NameExpr name) {
      return isKnown(name.getNameAsString(), name);
    } else if (expression instanceof FieldAccessExpr field) {
      return isKnown(field.getNameAsString(), field);
    }
    return expression instanceof MethodCallExpr call
        && (isInTable(call) || isKnown(call.getNameAsString(), call));
  }

  private boolean isInTable(MethodCallExpr call) {
    return calls
        .owner(call)
        .flatMap(owner -> table.operation(owner, call.getNameAsString()))
        .map(AccessModes.Operation::steps)
        .filter(steps -> steps.size() == 1 && steps.get(0).kind() == AccessMode.Kind.LOAD)
        .filter(steps -> steps.get(0).read().isRelaxed())
        .isPresent();
  }

  // JavaParser's equals compares shapes, and two classes may declare a member alike.
  @SuppressWarnings("ReferenceEquality")
  private boolean isKnown(String name, Resolvable<? extends AssociableToAST> use) {
    List<Node> known = declarations.getOrDefault(name, List.of());
    return !known.isEmpty()
        && solved(() -> use.resolve().toAst().orElseThrow())
            .filter(declared -> known.stream().anyMatch(node -> node == declared))
            .isPresent();
  }

  private void addFields(ParsedFile file) {
    // Handles, updaters and Unsafe offsets all name their field in a string.
    Set<String> named =
        file.unit().findAll(StringLiteralExpr.class).stream()
            .filter(text -> text.getParentNode().orElseThrow() instanceof MethodCallExpr)
            .map(StringLiteralExpr::getValue)
            .collect(toSet());
    for (FieldDeclaration field : file.unit().findAll(FieldDeclaration.class)) {
      boolean hasContract =
          field.isAnnotationPresent("Shared") || field.isAnnotationPresent("Published");
      for (VariableDeclarator variable : field.getVariables()) {
        if (!field.isFinal()
            && !field.isVolatile()
            && (hasContract || named.contains(variable.getNameAsString()))) {
          add(variable.getNameAsString(), field);
        }
      }
    }
  }

  private Optional<Expression> onlyResult(BlockStmt body) {
    return body.getStatements().size() == 1 && body.getStatement(0) instanceof ReturnStmt end
        ? end.getExpression()
        : Optional.empty();
  }

  private void add(String name, Node declaration) {
    declarations.computeIfAbsent(name, any -> new ArrayList<>()).add(declaration);
  }
}
