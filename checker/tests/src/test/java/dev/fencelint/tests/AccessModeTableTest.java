package dev.fencelint.tests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import dev.fencelint.engine.Engine;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.index.FileFacts;
import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.Event;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Order;
import dev.fencelint.lower.AccessModes;
import dev.fencelint.report.Profile;
import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the access-mode table against the real classes, and against their methods' names. */
final class AccessModeTableTest {
  private static final String HANDLE = VarHandle.class.getName();

  private record Method(String owner, String name) {}

  /** One overload, with its erased parameter types. */
  private record Call(Method method, List<String> parameters) {
    String inMethod(int number) {
      List<String> names = IntStream.range(0, parameters.size()).mapToObj(i -> "a" + i).toList();
      String declared =
          IntStream.range(0, names.size())
              .mapToObj(i -> ", " + parameters.get(i) + " " + names.get(i))
              .collect(joining());
      return "public void m%d(%s it%s) { it.%s(%s); }\n"
          .formatted(number, method.owner(), declared, method.name(), String.join(", ", names));
    }
  }

  private final AccessModes table = new AccessModes();
  private final List<Method> methods =
      table.owners().stream()
          .sorted()
          .flatMap(owner -> table.methods(owner).stream().map(name -> new Method(owner, name)))
          .toList();

  @Test
  void aCallOfEachOverloadHasTheEventsOfItsRow(@TempDir Path folder) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    List<String> options =
        List.of("-proc:none", "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED");
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, null)) {
      JavacTask lookUp = (JavacTask) javac.getTask(null, files, null, options, null, null);
      List<Call> calls = new ArrayList<>();
      for (Method method : methods) {
        List<Call> overloads = overloads(method, lookUp);
        // The internal class differs between JDKs.
        if (!method.owner().startsWith("jdk.internal.")) {
          assertThat(overloads).as("the overloads of %s", method).isNotEmpty();
        }
        calls.addAll(overloads);
      }
      Path source = folder.resolve("Calls.java");
      Files.writeString(
          source,
          IntStream.range(0, calls.size())
              .mapToObj(i -> calls.get(i).inMethod(i))
              .collect(joining("", "public class Calls {\n", "}\n")));

      JavacTask task =
          (JavacTask)
              javac.getTask(
                  null, files, diagnostics, options, null, files.getJavaFileObjects(source));
      CompilationUnitTree tree = task.parse().iterator().next();
      task.analyze();
      assertThat(diagnostics.getDiagnostics())
          .noneMatch(each -> each.getKind() == Diagnostic.Kind.ERROR);
      Engine engine = new Engine(task, List.of(tree), type -> Optional.empty(), Profile.DEFAULT);
      FileFacts file = engine.analyse(tree).orElseThrow().file();

      assertThat(file.failures()).isEmpty();
      assertThat(file.methods())
          .filteredOn(facts -> facts.method().name().matches("m\\d+"))
          .hasSameSizeAs(calls)
          .allSatisfy(
              facts -> {
                Call call = calls.get(Integer.parseInt(facts.method().name().substring(1)));
                assertThat(events(facts)).as("%s", call).isEqualTo(row(call.method()));
              });
    }
  }

  @Test
  void everyModeOfVarHandleIsInTheTable() {
    assertThat(table.methods(HANDLE))
        .containsAll(
            Stream.of(VarHandle.AccessMode.values())
                .map(VarHandle.AccessMode::methodName)
                .toList());
  }

  @Test
  void theOrdersAreThoseThatTheNamesPromise() {
    assertThat(methods)
        .filteredOn(method -> steps(method).size() == 1)
        .isNotEmpty()
        .allSatisfy(
            method -> {
              AccessMode mode = steps(method).get(0);
              Order promised = promised(method);
              boolean reads = mode.kind() != AccessMode.Kind.STORE;
              boolean writes = mode.kind() != AccessMode.Kind.LOAD;
              Order read = promised == Order.RELEASE ? Order.PLAIN : promised;
              Order write = promised == Order.ACQUIRE ? Order.PLAIN : promised;
              assertThat(mode)
                  .as("%s", method)
                  .isEqualTo(
                      new AccessMode(
                          mode.kind(),
                          reads ? read : Order.NONE,
                          writes ? write : Order.NONE,
                          method.name().matches("(weak|attempt).*")));
            });
  }

  /** The order that a name's suffix gives, or else its class's convention. */
  private static Order promised(Method method) {
    String name = method.name();
    for (Order order : Order.values()) {
      if (name.toUpperCase(Locale.ROOT).endsWith(order.name())) {
        return order;
      }
    }
    if (name.matches("lazySet|.*Ordered.*|setCounterValue")) {
      return Order.RELEASE;
    }
    boolean bareMeansPlain = method.owner().matches(".*(VarHandle|Unsafe(Api)?|Buffer|Position)");
    boolean plain =
        name.endsWith("Weak")
            || (name.equals("weakCompareAndSet") && !method.owner().equals(HANDLE))
            || (bareMeansPlain && name.matches("(get|set|put)(?!And).*"));
    return plain ? Order.PLAIN : Order.VOLATILE;
  }

  private List<Call> overloads(Method method, JavacTask task) {
    Optional<AccessModes.Operation> operation = table.operation(method.owner(), method.name());
    if (method.owner().equals(HANDLE) && operation.isPresent()) {
      int arguments = 1 + operation.get().valueCount(0);
      return List.of(new Call(method, Collections.nCopies(arguments, "Object")));
    }
    TypeElement owner = task.getElements().getTypeElement(method.owner());
    assertThat(owner).as(method.owner()).isNotNull();
    return ElementFilter.methodsIn(task.getElements().getAllMembers(owner)).stream()
        .filter(each -> each.getSimpleName().contentEquals(method.name()))
        .filter(each -> each.getModifiers().contains(Modifier.PUBLIC))
        .map(
            each ->
                each.getParameters().stream()
                    .map(parameter -> task.getTypes().erasure(parameter.asType()).toString())
                    .toList())
        .distinct()
        .map(parameters -> new Call(method, parameters))
        .toList();
  }

  private List<AccessMode> steps(Method method) {
    return table
        .operation(method.owner(), method.name())
        .map(AccessModes.Operation::steps)
        .orElse(List.of());
  }

  private List<Object> row(Method method) {
    return Stream.<Object>concat(
            steps(method).stream(), table.fence(method.owner(), method.name()).stream())
        .toList();
  }

  private static List<Object> events(MethodFacts facts) {
    List<Object> events = new ArrayList<>();
    for (Node node : facts.graph().nodes()) {
      if (node.event() instanceof Event.Access access) {
        events.add(access.mode());
      } else if (node.event() instanceof Event.Fence fence) {
        events.add(fence.kind());
      }
    }
    return events;
  }
}
