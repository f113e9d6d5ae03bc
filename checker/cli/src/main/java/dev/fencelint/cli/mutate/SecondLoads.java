package dev.fencelint.cli.mutate;

import static dev.fencelint.cli.parse.ParsedSources.solved;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toSet;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.expr.VariableDeclarationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithCondition;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.fencelint.cli.parse.ParsedFile;
import dev.fencelint.ir.Span;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Where a local holds a relaxed load and is tested, replaces its next use by a second load. */
final class SecondLoads {
  private static final Set<BinaryExpr.Operator> COMPARISONS =
      EnumSet.range(BinaryExpr.Operator.EQUALS, BinaryExpr.Operator.GREATER_EQUALS);
  private static final Set<String> STEPS = Set.of("++", "--");

  private final ParsedFile file;
  private final RelaxedLoads loads;

  SecondLoads(ParsedFile file, RelaxedLoads loads) {
    this.file = file;
    this.loads = loads;
  }

  List<Weakening> all() {
    List<Weakening> all = new ArrayList<>();
    for (VariableDeclarationExpr locals : file.unit().findAll(VariableDeclarationExpr.class)) {
      for (VariableDeclarator local : locals.getVariables()) {
        local
            .getInitializer()
            .filter(loads::is)
            .flatMap(load -> of(local.getNameAsString(), load, false))
            .ifPresent(all::add);
      }
    }
    for (AssignExpr assignment : file.unit().findAll(AssignExpr.class)) {
      if (assignment.getOperator() == AssignExpr.Operator.ASSIGN
          && assignment.getTarget() instanceof NameExpr local
          && loads.is(assignment.getValue())
          && solved(() -> !local.resolve().isField()).orElse(false)) {
        of(local.getNameAsString(), assignment.getValue(), true).ifPresent(all::add);
      }
    }
    return all;
  }

  private Optional<Weakening> of(String local, Expression load, boolean assigned) {
    if (load.findFirst(Expression.class, SecondLoads::changesVariable).isPresent()) {
      return Optional.empty();
    }
    Set<String> inputs =
        load.findAll(NameExpr.class).stream().map(NameExpr::getNameAsString).collect(toSet());
    if (inputs.contains(local)) {
      return Optional.empty();
    }
    boolean tested = assigned && isInCondition(load);
    for (NameExpr name : namesAfter(load)) {
      boolean isLocal = name.getNameAsString().equals(local);
      if (isChanged(name)) {
        if (isLocal || inputs.contains(name.getNameAsString())) {
          break;
        }
      } else if (isLocal && tested && !isCompared(name)) {
        return Optional.of(weakening(local, load, name));
      } else if (isLocal) {
        tested |= isInCondition(name);
      }
    }
    return Optional.empty();
  }

  private Weakening weakening(String local, Expression load, NameExpr use) {
    int line = use.getBegin().orElseThrow().line;
    return new Weakening(
        file.source(),
        new Span(file.source().toUri(), file.start(use), file.end(use), line),
        "(" + load.toString().replaceAll("\\R", " ") + ")",
        "'" + local + "' replaced by a second load",
        load.getBegin().orElseThrow().line);
  }

  /** The names that run after a load in its block, in order; an assignment's target comes last. */
  private List<NameExpr> namesAfter(Expression load) {
    Node statement = around(load).filter(Statement.class::isInstance).findFirst().orElse(load);
    Node parent = statement.getParentNode().orElseThrow();
    boolean outlives =
        statement instanceof ExpressionStmt
            || (parent instanceof BlockStmt && !(statement instanceof ForStmt));
    Node region = outlives && parent instanceof BlockStmt ? parent : statement;
    int loaded = file.end(load);
    return region.findAll(NameExpr.class).stream()
        .filter(name -> file.start(name) >= loaded && runsInPlace(name, region))
        .sorted(comparingInt(this::turn))
        .toList();
  }

  /** Where in the text a name's turn comes: a loop's update runs after its body. */
  private int turn(NameExpr name) {
    for (Node node : around(name).toList()) {
      if (node.getParentNode().orElse(node) instanceof ForStmt loop
          && loop.getUpdate().stream().anyMatch(update -> isSame(update, node))) {
        return file.end(loop);
      }
    }
    return isChanged(name) ? file.end(name.getParentNode().orElseThrow()) : file.start(name);
  }

  private static boolean runsInPlace(NameExpr name, Node region) {
    return around(name)
        .takeWhile(node -> !isSame(node, region))
        .noneMatch(node -> node instanceof LambdaExpr || node instanceof BodyDeclaration);
  }

  private static boolean isInCondition(Expression expression) {
    return around(expression)
        .takeWhile(Expression.class::isInstance)
        .anyMatch(node -> condition(node).filter(test -> isSame(test, node)).isPresent());
  }

  /** The condition of the statement or expression that a node is directly part of. */
  private static Optional<Expression> condition(Node node) {
    Node parent = node.getParentNode().orElseThrow();
    if (parent instanceof NodeWithCondition<?> branch) {
      return Optional.of(branch.getCondition());
    }
    return parent instanceof ForStmt loop ? loop.getCompare() : Optional.empty();
  }

  private static boolean isCompared(NameExpr name) {
    return name.getParentNode().orElseThrow() instanceof BinaryExpr binary
        && COMPARISONS.contains(binary.getOperator());
  }

  private static boolean isChanged(NameExpr name) {
    Node parent = name.getParentNode().orElseThrow();
    return parent instanceof AssignExpr assignment
        ? isSame(assignment.getTarget(), name)
        : parent instanceof Expression expression && changesVariable(expression);
  }

  private static boolean changesVariable(Expression expression) {
    return expression instanceof AssignExpr
        || (expression instanceof UnaryExpr unary
            && STEPS.contains(unary.getOperator().asString()));
  }

  private static Stream<Node> around(Node node) {
    return Stream.concat(Stream.of(node), node.stream(Node.TreeTraversal.PARENTS));
  }

  /** JavaParser's equals compares shapes. */
  private static boolean isSame(Node a, Node b) {
    return a.getRange().equals(b.getRange()) && a.getClass() == b.getClass();
  }
}
