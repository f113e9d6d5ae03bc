package dev.fencelint.ir;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The code of one source file, or what could be recovered of one class file. */
public final class Unit {
  /** A method that could not be analysed. */
  public record Failure(Span at, MethodRef method, String reason) {
    public static Failure of(Span at, MethodRef method, Throwable cause) {
      return new Failure(at, method, reason(cause));
    }

    public static String reason(Throwable cause) {
      String reason;
      if (cause instanceof StackOverflowError) {
        reason = "it is nested too deeply for this thread's stack";
      } else if (cause instanceof UnsupportedOperationException && cause.getMessage() != null) {
        reason = cause.getMessage();
      } else {
        StackTraceElement[] stack = cause.getStackTrace();
        boolean inJavac =
            stack.length > 0 && stack[0].getClassName().startsWith("com.sun.tools.javac.");
        reason =
            (inJavac ? "javac" : "Fencelint")
                + " failed with "
                + cause
                + (stack.length > 0 ? " at " + stack[0] : "");
      }
      return reason;
    }
  }

  private final Map<MethodRef, Body> bodies = new LinkedHashMap<>();
  private final Map<MethodRef, Integer> calls = new HashMap<>();
  private final List<TypeRef> types;
  private final Map<MethodRef, Body> sketches = new HashMap<>();
  private final List<Failure> failures;

  public Unit(List<TypeRef> types, List<Body> bodies, List<Body> sketches, List<Failure> failures) {
    bodies.forEach(body -> this.bodies.putIfAbsent(body.method(), body));
    for (Body body : bodies) {
      for (Node node : body.nodes()) {
        if (node.event() instanceof Event.Call call && !call.method().equals(body.method())) {
          calls.merge(call.method(), 1, Integer::sum);
        }
      }
    }
    this.types = List.copyOf(types);
    sketches.forEach(sketch -> this.sketches.put(sketch.method(), sketch));
    this.failures = List.copyOf(failures);
  }

  public List<TypeRef> types() {
    return types;
  }

  public Collection<Body> bodies() {
    return Collections.unmodifiableCollection(bodies.values());
  }

  public Optional<Body> body(MethodRef method) {
    return Optional.ofNullable(bodies.get(method));
  }

  /** For a method of a class file that has no body here: its steps, with no order and no values. */
  public Optional<Body> sketch(MethodRef method) {
    return Optional.ofNullable(sketches.get(method));
  }

  /** How many calls of a method the file's other methods have. */
  public int callsOf(MethodRef method) {
    return calls.getOrDefault(method, 0);
  }

  public List<Failure> failures() {
    return failures;
  }
}
