package dev.fencelint.cli.mutate;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toSet;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import dev.fencelint.cli.check.Results.BrokenFile;
import dev.fencelint.cli.parse.ParsedFile;
import dev.fencelint.ir.Span;
import dev.fencelint.lower.AccessModes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Lists what can be weakened. It reads the source apart from the engine, so that an ordering which
 * the engine overlooks shows up as a weakening that nothing caught.
 */
final class Weakenings {
  private final AccessModes table = new AccessModes();
  private final WeakerForms forms = new WeakerForms(table);
  private final AtomicCalls calls = new AtomicCalls(table);
  private final RelaxedLoads loads;

  /** The names that only an ordered access would have, unlike {@code get} and {@code set}. */
  private final Set<String> telltales;

  Weakenings(List<ParsedFile> files) {
    this.loads = new RelaxedLoads(table, calls, files);
    this.telltales =
        table.owners().stream()
            .flatMap(
                owner -> table.methods(owner).stream().filter(m -> !forms.of(owner, m).isEmpty()))
            .filter(name -> name.matches(".*(Acquire|Release|Ordered|Volatile|Set).*"))
            .collect(toSet());
  }

  /** In source order. */
  List<Weakening> in(ParsedFile file) {
    List<Weakening> all = new ArrayList<>(new SecondLoads(file, loads).all());
    for (MethodCallExpr call : file.unit().findAll(MethodCallExpr.class)) {
      String name = call.getNameAsString();
      Optional<String> owner = calls.owner(call);
      if (owner.flatMap(type -> table.fence(type, name)).isPresent()) {
        all.add(removal(file, call));
      } else if (owner.isPresent()) {
        for (String weaker : forms.of(owner.get(), name)) {
          all.add(replace(file, call, call.getName(), weaker, name + " -> " + weaker));
        }
      }
    }
    all.sort(comparingInt(weakening -> weakening.at().start()));
    return all;
  }

  /** The calls that look like ordered accesses, on a class that is missing. */
  List<BrokenFile> unresolved(ParsedFile file) {
    return file.unit().findAll(MethodCallExpr.class).stream()
        .filter(call -> telltales.contains(call.getNameAsString()) && calls.isUnresolved(call))
        .map(
            call ->
                new BrokenFile(
                    span(file, call.getName()),
                    call.getName()
                        + " was not weakened, because its receiver's class is unknown; see --classpath"))
        .toList();
  }

  private static Weakening removal(ParsedFile file, MethodCallExpr fence) {
    String description = fence.getName() + " removed";
    if (fence.getParentNode().orElseThrow() instanceof ExpressionStmt statement) {
      boolean isLambda = statement.getParentNode().orElseThrow() instanceof LambdaExpr;
      return replace(file, fence, isLambda ? fence : statement, "{}", description);
    }
    // In the head of a for loop, only another expression can stand.
    return replace(file, fence, fence, "new Object()", description);
  }

  private static Weakening replace(
      ParsedFile file, MethodCallExpr call, Node old, String replacement, String description) {
    return new Weakening(
        file.source(),
        span(file, old),
        replacement,
        description,
        span(file, call.getName()).line());
  }

  private static Span span(ParsedFile file, Node node) {
    return new Span(
        file.source().toUri(),
        file.start(node),
        file.end(node),
        node.getBegin().orElseThrow().line);
  }
}
