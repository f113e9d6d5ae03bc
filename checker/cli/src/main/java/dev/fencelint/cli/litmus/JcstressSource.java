package dev.fencelint.cli.litmus;

import static java.util.stream.Collectors.joining;

import dev.fencelint.model.Condition;
import dev.fencelint.model.Instruction;
import dev.fencelint.model.LitmusTest;
import dev.fencelint.model.Model;
import dev.fencelint.model.Position;
import dev.fencelint.model.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Writes a litmus test as the source of a jcstress test, in ASCII, in package {@code litmus}. */
public final class JcstressSource {
  /** jcstress has no result class for more ints than this. */
  private static final int WIDEST_RESULT = 8;

  private record Variable(String field, String handle) {}

  private final LitmusTest test;
  private final Captions captions;
  private final String className;
  private final boolean wide;
  private final String resultClass;
  private final Map<String, Variable> variables = new HashMap<>();

  /** Where the value that each condition asks about is recorded. */
  private final List<String> slots = new ArrayList<>();

  private final List<String> lines = new ArrayList<>();

  private JcstressSource(String name, LitmusTest test, Captions captions) {
    this.test = test;
    this.captions = captions;
    className = className(name);
    wide = test.outcome().size() > WIDEST_RESULT;
    resultClass = (wide ? "L" : "I".repeat(test.outcome().size())) + "_Result";
    // A field would hide a class of the same name, and be hidden by a local.
    JavaNames names = new JavaNames(Set.of("VarHandle", "MethodHandles", "lookup", "r"));
    for (String variable : test.variables()) {
      String field = names.fresh(variable);
      variables.put(variable, new Variable(field, names.fresh(field.toUpperCase(Locale.ROOT))));
    }
    for (int i = 1; i <= test.outcome().size(); i++) {
      slots.add(wide ? names.fresh("result" + i) : "r.r" + i);
    }
  }

  /** The class that {@link #write} declares for {@code name}, which may be any text. */
  public static String className(String name) {
    return JavaNames.ascii(name) + "Litmus";
  }

  /** The test's outcome is marked forbidden if the spec model forbids it, or else interesting. */
  public static String write(String name, LitmusTest test, Captions captions) {
    JcstressSource source = new JcstressSource(name, test, captions);
    source.header();
    source.fields();
    for (int thread = 0; thread < test.threads().size(); thread++) {
      source.actor(thread);
    }
    source.arbiter();
    return String.join("\n", source.lines) + "\n}\n";
  }

  private void header() {
    boolean forbidden = Model.SPEC.check(test) instanceof Verdict.Forbidden;
    String id = test.outcome().stream().map(c -> String.valueOf(c.value())).collect(joining(", "));
    lines.add(
        """
        package litmus;

        import java.lang.invoke.MethodHandles;
        import java.lang.invoke.VarHandle;
        import org.openjdk.jcstress.annotations.*;
        import org.openjdk.jcstress.infra.results.%s;

        %s
        %s
        @JCStressTest
        @Outcome(id = "%s", expect = Expect.%s, desc = "The outcome in question")
        @Outcome(expect = Expect.ACCEPTABLE, desc = "Any other outcome")
        @State
        public class %s {\
        """
            .formatted(
                resultClass,
                comment("Threads: " + test.threadsText()),
                comment("Outcome: " + test.outcomeText()),
                id,
                forbidden ? "FORBIDDEN" : "ACCEPTABLE_INTERESTING",
                className));
  }

  private void fields() {
    List<Variable> inOrder = test.variables().stream().map(this::variable).toList();
    inOrder.forEach(v -> lines.add("  static final VarHandle " + v.handle() + ";"));
    lines.add("");
    lines.add("  static {");
    lines.add("    try {");
    lines.add("      MethodHandles.Lookup lookup = MethodHandles.lookup();");
    for (Variable v : inOrder) {
      lines.add(
          "      %s = lookup.findVarHandle(%s.class, \"%s\", int.class);"
              .formatted(v.handle(), className, v.field()));
    }
    lines.add("    } catch (ReflectiveOperationException e) {");
    lines.add("      throw new ExceptionInInitializerError(e);");
    lines.add("    }");
    lines.add("  }");
    lines.add("");
    inOrder.forEach(v -> lines.add("  int " + v.field() + ";"));
    if (wide) {
      slots.forEach(slot -> lines.add("  int " + slot + ";"));
    }
  }

  private void actor(int thread) {
    lines.add("");
    lines.add("  " + comment(captions.title(thread)));
    lines.add("  @Actor");
    lines.add("  public void thread" + thread + "(" + (wide ? "" : resultClass + " r") + ") {");
    for (int index = 0; index < test.threads().get(thread).size(); index++) {
      Position position = new Position(thread, index);
      captions.of(position).ifPresent(caption -> lines.add("    " + comment(caption)));
      lines.add("    " + statement(test.instruction(position)) + ";");
    }
    lines.add("  }");
  }

  private String statement(Instruction instruction) {
    if (!(instruction instanceof Instruction.Access access)) {
      return "VarHandle." + instruction.method() + "()";
    }
    String call =
        "%s.%s(this%s)"
            .formatted(
                variable(access.variable()).handle(),
                access.method(),
                access.arguments().stream().map(value -> ", " + value).collect(joining()));
    for (int i = 0; i < slots.size(); i++) {
      if (test.outcome().get(i) instanceof Condition.Register register
          && register.name().equals(access.register())) {
        boolean yieldsBoolean = access instanceof Instruction.Cas cas && !cas.yieldsWitness();
        return slots.get(i) + " = " + (yieldsBoolean ? call + " ? 1 : 0" : "(int) " + call);
      }
    }
    return call;
  }

  private void arbiter() {
    List<String> statements = new ArrayList<>();
    for (int i = 0; i < slots.size(); i++) {
      if (test.outcome().get(i) instanceof Condition.FinalValue value) {
        statements.add(slots.get(i) + " = " + variable(value.name()).field());
      }
    }
    if (wide) {
      statements.add("r.r1 = " + String.join(" + \", \" + ", slots));
    }
    if (!statements.isEmpty()) {
      lines.add("");
      lines.add("  @Arbiter");
      lines.add("  public void finalValues(" + resultClass + " r) {");
      statements.forEach(statement -> lines.add("    " + statement + ";"));
      lines.add("  }");
    }
  }

  private Variable variable(String name) {
    return Objects.requireNonNull(variables.get(name));
  }

  /** javac reads Unicode escapes even in comments, unless their backslash is doubled. */
  private static String comment(String text) {
    StringBuilder comment = new StringBuilder("// ");
    text.replace("\\", "\\\\")
        .chars()
        .forEach(c -> comment.append(c <= '~' ? Character.toString(c) : "\\u%04x".formatted(c)));
    return comment.toString();
  }
}
