package dev.fencelint.explorer;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Random;

/** Writes seeded programs that mix every primitive type with loops, switches and exceptions. */
final class RandomProgram {
  private static final List<String> TYPES =
      List.of("byte", "short", "char", "int", "long", "float", "double");
  private static final int INTEGRAL_TYPES = 5;
  private static final List<String> EDGES =
      List.of(
          "0",
          "1",
          "-1",
          "33",
          "-129",
          "65",
          "Integer.MIN_VALUE",
          "Long.MAX_VALUE",
          "Long.MIN_VALUE",
          "0x123456789L",
          "-0.0f",
          "2.5f",
          "1e30",
          "-1e-3",
          "Double.NaN",
          "Float.POSITIVE_INFINITY");

  private final Random random;
  private int loops;

  RandomProgram(long seed) {
    random = new Random(seed);
  }

  /** Its methods are {@code m0}, {@code m1} and so on. */
  String source(String className, int methods) {
    StringBuilder text = new StringBuilder("public class " + className + " {\n");
    text.append(forEachType("% f%; static % s%; static % same(% x) { return x; }\n"));
    for (int method = 0; method < methods; method++) {
      text.append(
          "public static void m"
              + method
              + "() {\n"
              + className
              + " o = new "
              + className
              + "();\n");
      for (String type : TYPES) {
        text.append(
            "% v% = s% = (%) #; %[] a% = new %[3];\n".replace("%", type).replace("#", pick(EDGES)));
      }
      for (int n = 0; n < 12; n++) {
        text.append(
            "try { "
                + statement(2)
                + " } catch (RuntimeException e) { System.out.println(e.getClass()); }\n");
      }
      text.append(
          forEachType(
              "System.out.println(+v% + \" \" + +s% + \" \" + +o.f% + \" \" + +a%[0] + +a%[1] + +a%[2]);\n"));
      text.append("}\n");
    }
    return text + "}\n";
  }

  private static String forEachType(String template) {
    return TYPES.stream().map(type -> template.replace("%", type)).collect(joining());
  }

  private String statement(int depth) {
    String type = pick(TYPES);
    return switch (random.nextInt(depth == 0 ? 2 : 7)) {
      case 0 -> place(type, 1) + " = " + value(type, 3) + ";";
      case 1 -> place(type, 1) + " " + operator(type) + "= " + value(type, 2) + ";";
      case 2 ->
          "if ("
              + condition(2)
              + ") { "
              + statement(depth - 1)
              + " } else { "
              + statement(depth - 1)
              + " }";
      case 3 ->
          "for (int # = 0; # < 4; #++) { ".replace("#", "i" + loops++)
              + statement(depth - 1)
              + (" if (" + condition(1) + ") " + pick(List.of("break", "continue")) + "; ")
              + statement(depth - 1)
              + " }";
      case 4 ->
          "switch (%s %% 4) { case -1: %s case 0: %s break; case %d: %s default: %s }"
              .formatted(
                  value("int", 1),
                  statement(0),
                  statement(0),
                  pick(List.of(1, 900)),
                  statement(0),
                  statement(0));
      case 5 -> "try { " + statement(depth - 1) + " } finally { " + statement(0) + " }";
      default -> "synchronized (o) { " + statement(depth - 1) + " }";
    };
  }

  private String place(String type, int depth) {
    return switch (random.nextInt(4)) {
      case 0 -> "v" + type;
      case 1 -> "s" + type;
      case 2 -> "o.f" + type;
      default ->
          "a" + type + "[" + (depth == 0 ? random.nextInt(3) : value("int", 0) + " & 3") + "]";
    };
  }

  private String value(String type, int depth) {
    String other = pick(TYPES);
    String value =
        switch (random.nextInt(depth == 0 ? 2 : 9)) {
          case 0 -> pick(EDGES);
          case 1 -> place(other, 0);
          case 2 -> place(other, 0) + pick(List.of("++", "--"));
          case 3 -> place(other, depth - 1) + " = " + value(other, depth - 1);
          case 4 -> "-" + value(other, depth - 1);
          case 5 ->
              condition(depth - 1)
                  + " ? "
                  + value(other, depth - 1)
                  + " : same("
                  + value(other, 0)
                  + ")";
          default -> place(other, 0) + " " + operator(other) + " " + value(other, depth - 1);
        };
    return "((" + type + ") (" + value + "))";
  }

  private String operator(String type) {
    boolean integral = TYPES.indexOf(type) < INTEGRAL_TYPES;
    return pick(
        List.of("+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>")
            .subList(0, integral ? 11 : 5));
  }

  private String condition(int depth) {
    String type = pick(TYPES);
    String test =
        place(type, 0)
            + " "
            + pick(List.of("<", "<=", ">", ">=", "==", "!="))
            + " "
            + value(type, depth);
    return depth > 0 && random.nextBoolean() ? "!(" + test + ") || " + condition(0) : test;
  }

  private <T> T pick(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }
}
