package dev.fencelint.link;

import dev.fencelint.ir.Body;
import dev.fencelint.ir.Event;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.AtomicCall;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Fence;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeInfo;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Unit;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Parameter;
import dev.fencelint.ir.Value.Result;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides which body a call runs. */
public final class Callees {
  private static final TypeRef THROWABLE = new TypeRef("java.lang.Throwable");

  private final Program program;

  private final Map<MethodRef, List<Body>> called = new HashMap<>();
  private final Map<TypeRef, Map<MethodRef, Optional<MethodRef>>> implementations = new HashMap<>();

  public Callees(Program program) {
    this.program = program;
  }

  /** Whether knowing more of the receiver's class can change what a call resolves to. */
  public static boolean dependsOnReceiver(Call call, MethodRef root) {
    return call.role() == Role.NONE && !isBound(call) && isVisible(call.method().owner(), root);
  }

  private static boolean isBound(Call call) {
    return !call.virtual() || call.method().is(Trait.PRIVATE) || call.method().is(Trait.FINAL);
  }

  /** The body that a call in the graph of {@code root} runs, unless it may be some other. */
  public Optional<Body> resolve(Call call, MethodRef root) {
    return resolve(call, root, typeOf(call.receiver(), root));
  }

  /**
   * The narrowest class that the receiver of a call in the graph of {@code root} is known to have.
   */
  TypeRef receiverType(Call call, MethodRef root) {
    TypeRef known = typeOf(call.receiver(), root);
    return program.isSubtype(known, call.receiverType()) ? known : call.receiverType();
  }

  /** Whether a class is a record, or has only final fields and no superclass. */
  boolean isValueClass(TypeRef type) {
    return program
        .type(type)
        .filter(
            info ->
                info.is(Trait.RECORD)
                    || (info.superclass().equals(TypeRef.OBJECT)
                        && info.fields().stream().allMatch(field -> field.is(Trait.FINAL))))
        .isPresent();
  }

  /** The body that a call runs if its receiver is known to have the given class. */
  public Optional<Body> resolve(Call call, MethodRef root, TypeRef known) {
    MethodRef declared = call.method();
    if (call.receiver() instanceof Result made
        && made.node().event() instanceof New closure
        && closure.lambda() != null) {
      return declared.is(Trait.ABSTRACT) ? program.body(closure.lambda()) : Optional.empty();
    }
    if (call.role() != Role.NONE || !isVisible(declared.owner(), root)) {
      return Optional.empty();
    }
    if (isBound(call)) {
      return declared.isConstructor() && program.isSubtype(declared.owner(), THROWABLE)
          ? Optional.empty()
          : program.body(declared).filter(body -> !isStub(body));
    }
    TypeRef receiver = program.isSubtype(known, call.receiverType()) ? known : call.receiverType();
    MethodRef target = implementation(receiver, declared).orElse(declared);
    if (target.is(Trait.ABSTRACT)) {
      return onlyImplementation(target, root);
    }
    boolean overridable =
        !target.is(Trait.FINAL) && program.type(receiver).filter(t -> t.is(Trait.FINAL)).isEmpty();
    return program.body(target).filter(body -> !(overridable ? isPlaceholder(body) : isStub(body)));
  }

  /** What each call of a body runs, as far as the body alone shows. */
  public List<Body> of(Body body) {
    return called.computeIfAbsent(
        body.method(),
        method ->
            body.nodes().stream()
                .flatMap(
                    node ->
                        node.event() instanceof Call call
                            ? resolve(call, method).stream()
                            : Stream.empty())
                .toList());
  }

  static boolean orders(Event event) {
    return event instanceof AtomicCall
        || event instanceof Fence
        || (event instanceof Access access
            && (access.mode().read().acquires() || access.mode().write().releases()));
  }

  /** The JDK is a library like any other, even where its source is at hand, except to itself. */
  public static boolean isVisible(TypeRef owner, MethodRef root) {
    return !owner.isPlatform() || owner.sharesPackageWith(root.owner());
  }

  private static TypeRef typeOf(Value receiver, MethodRef root) {
    if (receiver.equals(Value.THIS)) {
      return root.owner();
    } else if (receiver instanceof FinalField held) {
      return held.field().type();
    } else if (receiver instanceof Result result && result.node().event() instanceof New made) {
      return made.type();
    }
    return TypeRef.UNKNOWN;
  }

  private Optional<MethodRef> implementation(TypeRef receiver, MethodRef declared) {
    Map<MethodRef, Optional<MethodRef>> known =
        implementations.computeIfAbsent(receiver, type -> new HashMap<>());
    return known.computeIfAbsent(declared, method -> search(receiver, method));
  }

  private Optional<MethodRef> search(TypeRef receiver, MethodRef declared) {
    for (TypeInfo type : program.lineage(receiver)) {
      for (MethodRef method : type.methods()) {
        if (declared.hasSignatureOf(method)) {
          return Optional.of(method);
        }
      }
    }
    return Optional.empty();
  }

  /** An abstract class that is extended once in its own file is one class written in two parts. */
  private Optional<Body> onlyImplementation(MethodRef method, MethodRef root) {
    Optional<Unit> file =
        program.unit(root.owner()).filter(unit -> unit.types().contains(method.owner()));
    if (file.isEmpty()
        || program.type(method.owner()).filter(type -> type.is(Trait.INTERFACE)).isPresent()) {
      return Optional.empty();
    }
    List<Body> bodies =
        file.get().bodies().stream()
            .filter(
                body ->
                    body.method().hasSignatureOf(method)
                        && program.isSubtype(body.method().owner(), method.owner()))
            .toList();
    return bodies.size() == 1 ? Optional.of(bodies.get(0)) : Optional.empty();
  }

  /** A body that does nothing, returns a constant or only throws is there to be overridden. */
  private static boolean isPlaceholder(Body body) {
    List<Node> nodes = body.nodes();
    return neverReturns(body)
        || (nodes.size() == 2
            && nodes.get(1).event() instanceof Return end
            && !end.value().mentions(Parameter.class::isInstance));
  }

  /** A body that promises a number and only throws is replaced when the library is built. */
  private static boolean isStub(Body body) {
    return neverReturns(body) && body.method().result().isPrimitive();
  }

  private static boolean neverReturns(Body body) {
    List<Node> nodes = body.nodes();
    for (int id = nodes.size() - 1; id > 0; id--) {
      if (nodes.get(id).event() instanceof Return) {
        return false;
      }
    }
    return true;
  }
}
