package dev.fencelint.analysis;

import dev.fencelint.analysis.Evidence.Kind;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeInfo;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Parameter;
import dev.fencelint.ir.Value.Result;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells when setting a field lazily shows that threads share it. */
final class LazyFields {
  private final View view;
  private final LockedFields locked;

  LazyFields(View view, LockedFields locked) {
    this.view = view;
    this.locked = locked;
  }

  /** The evidence that a load gives, if the field is set on finding it unset. */
  Optional<Evidence> evidence(Site load, FieldRef field, TypeInfo owner) {
    Guards guards = view.guards();
    if (load.graph()
        .dominators(load.node())
        .anyMatch(node -> load.samePlace(node) && node.access().writes())) {
      return Optional.empty();
    }
    Optional<Site> store =
        guards
            .lazyStore(load)
            .or(() -> field.is(Trait.STATIC) ? guards.renewal(load) : Optional.empty());
    if (store
        .filter(set -> !set.isLocked() && set.access().stored() instanceof Parameter)
        .isPresent()) {
      return Optional.empty();
    }
    if (store.isEmpty()) {
      return guards.setWays(load).stream().anyMatch(way -> guards.delegatesSetting(load, way))
          ? Optional.of(
              new Evidence(Kind.LAZY_STATIC, false, view.writers(load.variable()).findFirst()))
          : Optional.empty();
    }
    MethodRef method = store.get().visibleFrame().method();
    Kind kind;
    if (store.get().isLocked()) {
      kind = Kind.DOUBLE_CHECKED;
    } else if (field.is(Trait.STATIC)) {
      kind = Kind.LAZY_STATIC;
    } else if (field.type().isPrimitive()
        && (Sharing.isHashCode(method) || Sharing.isHashCode(load.method().method()))) {
      kind = Kind.HASH_CACHE;
    } else if (view.sharing().isDeclaredShared(owner, load.variable())) {
      kind = Kind.ANNOTATED;
    } else if (hasConcurrentMember(owner)) {
      kind = Kind.CONCURRENT_CLASS;
    } else if (owner.fields().stream()
        .allMatch(
            other -> other.equals(field) || other.is(Trait.FINAL) || other.is(Trait.STATIC))) {
      kind = Kind.IMMUTABLE_CLASS;
    } else {
      return Optional.empty();
    }
    return Optional.of(
        new Evidence(
            kind,
            kind == Kind.CONCURRENT_CLASS
                || kind == Kind.IMMUTABLE_CLASS
                || (kind == Kind.LAZY_STATIC && isFilledWithoutLock(load, store.get()))
                || (kind == Kind.DOUBLE_CHECKED
                    && !field.is(Trait.STATIC)
                    && !locked.isDoubleChecked(load.variable())),
            store));
  }

  /**
   * Whether every caller goes on to add to a plain collection there, which no ordering would make
   * safe for several threads.
   */
  private boolean isFilledWithoutLock(Site load, Site store) {
    if (!(store.access().stored() instanceof Result made
            && made.node().event() instanceof New created)
        || created.type().packageName().startsWith("java.util.concurrent")) {
      return false;
    }
    return view.guards().setWays(load).stream()
        .flatMap(set -> load.graph().after(set, node -> true))
        .anyMatch(
            node ->
                node.event() instanceof Call call
                    && call.role() == Role.NONE
                    && call.receiverType().packageName().equals("java.util")
                    && LateWrites.FILLS.matcher(call.method().name()).matches()
                    && !load.at(node).isLocked()
                    && isInside(call.receiver(), load));
  }

  /** Whether a value is the object in a variable, or one in a field of that object. */
  private static boolean isInside(Value value, Site variable) {
    Value holder =
        value instanceof FinalField held
            ? held.holder()
            : value instanceof Result read && read.node().event() instanceof Access access
                ? access.target().holder()
                : value;
    return Stream.of(value, holder)
        .flatMap(each -> Graph.origins(each).stream())
        .anyMatch(origin -> origin instanceof Result load && variable.samePlace(load.node()));
  }

  private static boolean hasConcurrentMember(TypeInfo type) {
    return type.fields().stream().anyMatch(field -> field.is(Trait.VOLATILE))
        || type.methods().stream().anyMatch(method -> method.is(Trait.SYNCHRONIZED));
  }
}
