package dev.fencelint.rules;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.AtomicCall;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Folding;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Route;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeInfo;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.link.Conversions;
import dev.fencelint.link.Handle;
import dev.fencelint.link.Handles;
import dev.fencelint.report.Profile;
import dev.fencelint.report.RuleInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A handle or updater is made or used in a way that is wrong whenever it runs. */
final class HandleMisuse implements Rule {
  private record Mistake(String message, String advice) {}

  @Override
  public RuleInfo info() {
    return new RuleInfo(
        "HandleMisuse",
        "A VarHandle or field updater does not fit its variable or its arguments.",
        Profile.DEFAULT);
  }

  @Override
  public void check(MethodFacts method, FileAnalysis analysis, Consumer<Hazard> hazards) {
    for (Node node : method.graph().nodes()) {
      Site site = new Site(method, node);
      Optional<Mistake> mistake = Optional.empty();
      if (node.event() instanceof Call call) {
        mistake =
            Handles.request(call)
                .flatMap(request -> inRequest(request, analysis.program()))
                .or(() -> Handles.arrayRequest(call).flatMap(HandleMisuse::inArrayRequest));
      } else if (node.event() instanceof Access access && access.via() != null) {
        AtomicCall call = access.via();
        mistake =
            analysis
                .linker()
                .handles()
                .handleOf(call)
                .flatMap(handle -> inUse(site, call, handle, analysis))
                .or(() -> boxedExpectation(site, call));
      }
      mistake.ifPresent(
          found ->
              hazards.accept(
                  new Hazard(site, Hazard.Aspect.OPERATION, found.message())
                      .exactlyIn(node.event() instanceof Call ? namingFrame(node) : node.frame())
                      .advise(found.advice())));
    }
  }

  /** A helper that is handed a name or a class only passes on its caller's mistake. */
  private static Frame namingFrame(Node request) {
    Frame frame = request.frame();
    for (Frame caller = frame.caller();
        caller != null
            && frame.method().parameters().stream()
                .anyMatch(type -> type.name().matches("java\\.lang\\.(String|Class)"));
        caller = frame.caller()) {
      frame = caller;
    }
    return frame;
  }

  private static Optional<Mistake> inArrayRequest(TypeRef type) {
    return type.isArray()
        ? Optional.empty()
        : mistake(
            type.simpleName() + " is not an array type, so this call throws",
            "pass " + type.simpleName() + "[].class");
  }

  private static Optional<Mistake> inRequest(Handle.Request request, Program program) {
    String name = "'" + request.name() + "'";
    String holder = request.holder().simpleName();
    FieldRef field = program.field(request.holder(), request.name()).orElse(null);
    if (field == null) {
      // The JDK's private fields differ between versions, and --release hides them.
      boolean allKnown =
          program.type(request.holder()).filter(TypeInfo::complete).isPresent()
              && program.lineage(request.holder()).stream()
                  .allMatch(
                      info -> !info.type().isPlatform() || !info.type().equals(request.holder()));
      return allKnown
          ? mistake(
              holder + " has no field " + name + ", so this call throws", "name one of its fields")
          : Optional.empty();
    } else if (field.is(Trait.STATIC) != request.isStatic()) {
      String advice = field.is(Trait.STATIC) ? "use findStaticVarHandle" : "use findVarHandle";
      return mistake(
          name + (field.is(Trait.STATIC) ? " is" : " is not") + " static, so this call throws",
          advice);
    } else if (!field.type().equals(request.type())
        && !field.type().name().contains("?")
        && !request.type().name().contains("?")) {
      return mistake(
          name
              + " has type "
              + field.type().simpleName()
              + ", not "
              + request.type().simpleName()
              + ", so this call throws",
          request.updater() && request.type().isPrimitive()
              ? "declare "
                  + name
                  + " "
                  + request.type().name()
                  + ", or use the updater for its type"
              : "ask for " + field.type().simpleName() + ".class, the field's erased type");
    } else if (request.updater() && !field.is(Trait.VOLATILE)) {
      return mistake(
          name + " is not volatile, so this call throws", "declare " + name + " volatile");
    } else if (request.updater() && !field.owner().equals(request.holder())) {
      return mistake(
          holder + " only inherits " + name + ", so this call throws",
          "name " + field.owner().simpleName() + ", which declares it");
    }
    return Optional.empty();
  }

  private static Optional<Mistake> inUse(
      Site site, AtomicCall call, Handle handle, FileAnalysis analysis) {
    Conversions conversions = new Conversions(analysis.program());
    if (call.route() == Route.UNSAFE && handle instanceof Handle.OfArray layout) {
      TypeRef array = call.argumentTypes().get(0);
      return array.isArray()
              && conversions.isImpossible(array, layout.array())
              && (array.element().isPrimitive() || layout.array().element().isPrimitive())
          ? mistake(
              "this offset is computed from the layout of "
                  + layout.array().simpleName()
                  + ", but the array is "
                  + array.simpleName(),
              "take the base offset and scale from the array's own class")
          : Optional.empty();
    } else if (call.route() == Route.UNSAFE && handle instanceof Handle.OfField) {
      return site.access().writes()
              && call.method().contains("Long")
              && handle.type().name().matches("int|float|short|char|byte|boolean")
          ? mistake(
              Words.name(site)
                  + " has type "
                  + handle.type().name()
                  + ", so "
                  + call.method()
                  + " also writes the memory beside it",
              "use the method for " + handle.type().name())
          : Optional.empty();
    } else if (call.route() != Route.HANDLE || handle instanceof Handle.OfSegment) {
      return Optional.empty();
    }
    return inMode(site, call, handle).or(() -> inArguments(site, call, handle, conversions));
  }

  private static Optional<Mistake> inMode(Site site, AtomicCall call, Handle handle) {
    TypeRef type = handle.type();
    boolean adds = call.method().startsWith("getAndAdd");
    boolean masks = call.method().startsWith("getAndBitwise");
    boolean floats = type.name().matches("float|double");
    if (handle instanceof Handle.OfBytes
        && (floats
            ? adds || masks
            : site.access().isUpdate() && type.name().matches("short|char"))) {
      return mistake(
          "a view of bytes as "
              + type.name()
              + " does not support "
              + call.method()
              + ", so this call throws",
          "view the bytes as int or long");
    } else if (handle instanceof Handle.OfBytes view
        && view.holder().isArray()
        && !site.access().isPlain()
        && hasOnlyPlainViews(site.method().linker().program())) {
      return mistake(
          "since JDK 23 a view of a byte[] supports only get and set, so "
              + call.method()
              + " throws",
          "use an array of " + type.name() + ", or a view of a direct ByteBuffer");
    } else if (!type.name().contains("?")
        && (adds
            ? !type.isPrimitive() || type.equals(TypeRef.BOOLEAN)
            : masks && (!type.isPrimitive() || floats))) {
      return mistake(
          call.method() + " does not support type " + type.simpleName() + ", so this call throws",
          "use a compareAndSet loop");
    }
    return site.access().writes() && site.access().isFinal()
        ? mistake(
            Words.name(site) + " is final, so " + call.method() + " throws",
            "remove final from the field")
        : Optional.empty();
  }

  private static Optional<Mistake> inArguments(
      Site site, AtomicCall call, Handle handle, Conversions conversions) {
    List<TypeRef> wanted = new ArrayList<>(handle.coordinates());
    wanted.addAll(Collections.nCopies(call.valueCount(), handle.type()));
    String advice =
        "pass (" + wanted.stream().map(TypeRef::simpleName).collect(Collectors.joining(", ")) + ")";
    List<TypeRef> given = call.argumentTypes();
    if (given.size() != wanted.size()) {
      return mistake(
          call.method()
              + " on this handle takes "
              + wanted.size()
              + (wanted.size() == 1 ? " argument" : " arguments")
              + ", not "
              + given.size()
              + ", so it throws",
          advice);
    }
    for (int i = 0; i < given.size(); i++) {
      if (conversions.isImpossible(given.get(i), wanted.get(i))) {
        return mistake(
            "argument "
                + (i + 1)
                + " has type "
                + given.get(i).simpleName()
                + ", which the handle cannot convert to "
                + wanted.get(i).simpleName(),
            advice);
      }
    }
    if (handle.coordinates().size() == 1
        && given.get(0).equals(TypeRef.OBJECT)
        && call.arguments().get(0) instanceof Result receiver
        && site.sameVariable(receiver.node())
        && handle.type().equals(TypeRef.OBJECT)) {
      return mistake(
          "the first argument is the value of "
              + Words.name(site)
              + ", not the object that holds it",
          advice);
    }
    return site.access().yieldsValue() && conversions.isImpossible(handle.type(), call.resultType())
        ? mistake(
            "the handle cannot convert its "
                + handle.type().simpleName()
                + " to "
                + call.resultType().simpleName(),
            "cast the result to " + handle.type().simpleName())
        : Optional.empty();
  }

  /** Boxing gives the same object only for booleans and for small whole numbers. */
  private static Optional<Mistake> boxedExpectation(Site site, AtomicCall call) {
    Access access = site.access();
    if (!access.isCas()
        || access.type().isPrimitive()
        || access.type().equals(TypeRef.UNKNOWN)
        || call.valueCount() < 2
        || call.argumentTypes().size() < call.valueCount()) {
      return Optional.empty();
    }
    TypeRef expected = call.argumentTypes().get(call.argumentTypes().size() - call.valueCount());
    Value value = access.expected();
    if (value instanceof Result result
        && result.node().event() instanceof Call boxing
        && boxing.method().name().equals("valueOf")
        && boxing.arguments().size() == 1) {
      expected = boxing.method().owner().unboxed().orElse(expected);
      value = boxing.subject();
    }
    Long number = Folding.number(value);
    boolean boxes = expected.isPrimitive() && !expected.name().matches("boolean|byte");
    boolean cached =
        number != null
            && number >= -128
            && number <= 127
            && !expected.name().matches("float|double");
    return boxes && !cached
        ? mistake(
            call.method()
                + " compares identity, so it may fail on a newly boxed "
                + expected.name()
                + " of equal value",
            "pass the very object that was read, or use a variable of primitive type")
        : Optional.empty();
  }

  private static Optional<Mistake> mistake(String message, String advice) {
    return Optional.of(new Mistake(message, advice));
  }

  /**
   * {@code Instant.until(Instant)} came with the JDK that took the other modes away. A build for an
   * older release does not see it.
   */
  private static boolean hasOnlyPlainViews(Program program) {
    return program.type(new TypeRef("java.time.Instant")).stream()
        .flatMap(type -> type.methods().stream())
        .anyMatch(method -> method.name().equals("until") && method.parameters().size() == 1);
  }
}
