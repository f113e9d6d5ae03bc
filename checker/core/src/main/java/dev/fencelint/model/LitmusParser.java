package dev.fencelint.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The text syntax of litmus tests.
 *
 * <pre>
 * threads   = thread { "||" thread }
 * thread    = statement { ";" statement } [ ";" ]
 * statement = [ register "=" ] [ variable "." ] method "(" [ value { "," value } ] ")"
 * outcome   = condition { "&amp;" condition }
 * condition = ( register | variable | "[" variable "]" ) "=" value
 * </pre>
 */
final class LitmusParser {
  private final Set<String> registers = new HashSet<>();
  private final Set<String> variables = new HashSet<>();

  private LitmusParser() {}

  static LitmusTest parse(String threads, String outcome) throws LitmusSyntaxException {
    LitmusParser parser = new LitmusParser();
    return new LitmusTest(
        parser.threads(new Cursor("threads", threads)),
        parser.outcome(new Cursor("outcome", outcome)));
  }

  private List<List<Instruction>> threads(Cursor in) throws LitmusSyntaxException {
    List<List<Instruction>> threads = new ArrayList<>();
    do {
      List<Instruction> thread = new ArrayList<>();
      do {
        thread.add(statement(in));
      } while (in.take(";") && !in.at("||") && !in.atEnd());
      threads.add(thread);
    } while (in.take("||"));
    if (!in.atEnd()) {
      throw in.expected("';' or '||'");
    }
    return threads;
  }

  private Instruction statement(Cursor in) throws LitmusSyntaxException {
    int start = in.offset();
    int nameAt = start;
    String name = in.identifier("a statement such as x.set(1) or r0=x.get()");
    String register = null;
    if (in.take("=")) {
      register = name;
      if (!registers.add(register)) {
        throw in.error(start, "register '" + register + "' is assigned twice");
      }
      nameAt = in.offset();
      name = in.identifier("a read such as x.get()");
    }
    String variable = null;
    if (in.take(".")) {
      variable = name;
      nameAt = in.offset();
      name = in.identifier("a VarHandle method");
    } else if (!in.at("(")) {
      throw in.expected("'.' and a VarHandle method");
    }
    Instruction instruction = call(in, nameAt, name, variable, register);
    if (register != null && instruction.register() == null) {
      throw in.error(start, name + " has no result to assign");
    }
    return instruction;
  }

  private Instruction call(
      Cursor in, int methodAt, String method, @Nullable String variable, @Nullable String register)
      throws LitmusSyntaxException {
    Instruction sample =
        Methods.named(method)
            .orElseThrow(
                () -> in.error(methodAt, "VarHandle has no access or fence '" + method + "'"));
    List<Integer> arguments = arguments(in);
    int wanted = sample.arguments().size();
    if (arguments.size() != wanted) {
      String count = List.of("no values", "one value", "two values").get(wanted);
      throw in.error(methodAt, method + " takes " + count + ", not " + arguments.size());
    }
    if (sample instanceof Instruction.Fence) {
      if (variable != null && !variable.equals("VarHandle")) {
        throw in.error(methodAt, "a fence has no variable: write " + sample.text());
      }
      return sample;
    }
    if (variable == null) {
      throw in.error(methodAt, method + " needs a variable, as in " + sample.text());
    }
    variables.add(variable);
    return Methods.call(sample, variable, arguments, register);
  }

  private static List<Integer> arguments(Cursor in) throws LitmusSyntaxException {
    List<Integer> arguments = new ArrayList<>();
    in.expect("(");
    if (!in.take(")")) {
      do {
        arguments.add(in.value());
      } while (in.take(","));
      in.expect(")");
    }
    return arguments;
  }

  private List<Condition> outcome(Cursor in) throws LitmusSyntaxException {
    List<Condition> outcome = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    do {
      boolean bracketed = in.take("[");
      int start = in.offset();
      String name = in.identifier("a condition such as r0=1");
      boolean register = !bracketed && registers.contains(name);
      if (!register && !variables.contains(name)) {
        String kind = bracketed ? "variable" : "register or variable";
        throw in.error(start, "the threads have no " + kind + " '" + name + "'");
      }
      if (!seen.add(register ? name : "[" + name + "]")) {
        throw in.error(start, "the outcome names '" + name + "' twice");
      }
      if (bracketed) {
        in.expect("]");
      }
      if (!in.take("==")) {
        in.expect("=");
      }
      int value = in.value();
      outcome.add(
          register ? new Condition.Register(name, value) : new Condition.FinalValue(name, value));
    } while (in.take("&&") || in.take("&"));
    if (!in.atEnd()) {
      throw in.expected("'&'");
    }
    return outcome;
  }
}
