package dev.fencelint.link;

import dev.fencelint.ir.Body;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeInfo;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells which types have state that final-field semantics do not cover. */
public final class Mutability {
  /**
   * JDK classes whose specification makes them immutable, or that a race cannot show half built.
   */
  private static final Pattern IMMUTABLE =
      Pattern.compile(
          "java\\.(lang\\.(String|Boolean|Byte|Short|Character|Integer|Long|Float|Double|Number|Class|Enum|Record"
              + "|Void|Module|Package|invoke\\.(MethodHandle|MethodType|VarHandle)|constant\\..*)"
              + "|math\\..*|time\\..*|nio\\.(ByteOrder|charset\\.Charset|file\\.Path)|io\\.File"
              + "|util\\.(Optional\\w*|UUID|Locale|Currency|regex\\.Pattern))");

  /** The JDK's factories of collections that hold their elements in final fields. */
  private static final Pattern UNMODIFIABLE =
      Pattern.compile(
          "java\\.util\\.((List|Set|Map)\\.(of|ofEntries|copyOf|entry)|Collections\\.(empty|singleton)\\w*)");

  private static final Set<String> VALUES =
      Set.of("java.lang.Enum", "java.lang.String", "java.lang.Boolean");
  private static final Set<String> QUESTIONS =
      Set.of("equals", "ordinal", "isEmpty", "booleanValue");

  private final Program program;

  Mutability(Program program) {
    this.program = program;
  }

  /** Whether an object of exactly this class has a non-final field, or is an array. */
  public boolean hasState(TypeRef type) {
    if (type.isArray()) {
      return true;
    }
    for (TypeInfo info : program.lineage(type)) {
      if (info.type().equals(TypeRef.OBJECT) || isImmutable(info)) {
        return false;
      }
      // Compiling with --release hides the JDK's private fields.
      if ((info.type().isPlatform()
              && info.fields().stream().noneMatch(field -> field.is(Trait.PRIVATE)))
          || info.fields().stream()
              .anyMatch(field -> !field.is(Trait.STATIC) && !field.is(Trait.FINAL))) {
        return true;
      }
    }
    return false;
  }

  /** Whether a value of this declared type may have such state. */
  public boolean mayHaveState(TypeRef type) {
    return type.equals(TypeRef.OBJECT)
        || hasState(type)
        || program
            .type(type)
            .filter(
                info -> (info.is(Trait.ABSTRACT) || info.is(Trait.INTERFACE)) && !isImmutable(info))
            .isPresent();
  }

  private static boolean isImmutable(TypeInfo type) {
    return type.is(Trait.ENUM)
        || type.is(Trait.RECORD)
        || IMMUTABLE.matcher(type.type().name()).matches();
  }

  public static boolean makesImmutable(Call call) {
    return UNMODIFIABLE
        .matcher(call.method().owner().name() + "." + call.method().name())
        .matches();
  }

  /** Whether a call that is not inlined may write a non-final field of its receiver. */
  public boolean mayWrite(Call call) {
    return call.method().isInitializer()
        ? mayWrite(call.method(), new HashSet<>())
        : hasState(call.receiverType());
  }

  private boolean mayWrite(MethodRef constructor, Set<MethodRef> seen) {
    TypeRef owner = constructor.owner();
    if (!hasState(owner)) {
      return false;
    }
    Optional<Body> body =
        owner.isPlatform() || !seen.add(constructor)
            ? Optional.empty()
            : program.body(constructor).filter(Body::hasSource);
    if (body.isEmpty()) {
      // A skeleton such as AbstractList has no state to set up that it is not given.
      return constructor.isConstructor()
          && (!constructor.parameters().isEmpty()
              || program.type(owner).filter(type -> type.is(Trait.ABSTRACT)).isEmpty());
    }
    return body.get().nodes().stream()
        .anyMatch(
            node ->
                node.event() instanceof Call call
                    ? call.receiver().equals(Value.THIS)
                        && (!call.method().isInitializer() || mayWrite(call.method(), seen))
                    : node.event() instanceof Access write
                        && setsState(write)
                        && write.target().holder().equals(Value.THIS));
  }

  /** Whether an access gives a non-final variable something other than its default value. */
  public static boolean setsState(Access write) {
    return write.writes()
        && !write.isFinal()
        && !write.stored().equals(Value.NULL)
        && !write.stored().equals(Value.ZERO);
  }

  /** Whether a call only asks something of an enum, a string or a box. */
  public static boolean asksValue(Call call) {
    return VALUES.contains(call.method().owner().name())
        && QUESTIONS.contains(call.method().name());
  }
}
