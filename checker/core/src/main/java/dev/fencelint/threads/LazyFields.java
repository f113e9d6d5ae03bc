package dev.fencelint.threads;

import dev.fencelint.facts.Site;
import dev.fencelint.facts.Variable;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeInfo;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Parameter;
import java.util.List;
import java.util.Optional;

/** Tells what setting a field lazily shows about the threads that share it. */
final class LazyFields {
  private final AccessIndex index;
  private final Guards guards;

  LazyFields(AccessIndex index, Guards guards) {
    this.index = index;
    this.guards = guards;
  }

  /** The evidence that a load without a lock gives, if the field is set on finding it unset. */
  Optional<Evidence> evidence(Site load, FieldRef field, TypeInfo owner) {
    if (load.graph()
        .dominators(load.node())
        .anyMatch(node -> load.samePlace(node) && node.writes())) {
      return Optional.empty();
    }
    Optional<Site> store =
        guards
            .lazyStore(load)
            .or(() -> field.is(Trait.STATIC) ? guards.renewal(load) : Optional.empty());
    if (store.isEmpty()) {
      return guards.setWays(load).stream().anyMatch(way -> guards.delegatesSetting(load, way))
          ? Evidence.of(Evidence.Kind.LAZY_STATIC, index.writers(load.variable()).findFirst())
          : Optional.empty();
    } else if (store.get().isLocked()) {
      return Evidence.of(
          isCheckedAgain(load, store.get()) ? Evidence.Kind.DOUBLE_CHECKED : Evidence.Kind.LOCKED,
          store);
    } else if (store.get().access().stored() instanceof Parameter) {
      return Optional.empty();
    } else if (field.is(Trait.STATIC)) {
      return Evidence.of(Evidence.Kind.LAZY_STATIC, store);
    } else if (field.type().isPrimitive()
        && (isHashCode(store.get().visibleFrame().method())
            || isHashCode(load.method().method()))) {
      return Evidence.of(Evidence.Kind.HASH_CACHE, store);
    } else if (hasConcurrentMember(owner)) {
      return Evidence.of(Evidence.Kind.CONCURRENT_CLASS, store);
    }
    return owner.fields().stream()
            .allMatch(other -> other.equals(field) || isConstantOrCache(other))
        ? Evidence.of(Evidence.Kind.IMMUTABLE_CLASS, store)
        : Optional.empty();
  }

  /** Whether a constructor always runs the lazy store, and no other store can make it run again. */
  boolean isSetByConstructor(Site store) {
    List<Site> writes =
        index.sites(store.variable()).stream().filter(site -> site.node().writes()).toList();
    return guards.isLazyStore(store)
        && writes.stream().allMatch(write -> write.node().span().equals(store.node().span()))
        && writes.stream()
            .anyMatch(
                write ->
                    write.method().method().isConstructor()
                        && write.root().equals(Value.THIS)
                        && write
                            .graph()
                            .guards(write.node())
                            .allMatch(way -> way.frame().depth() > 0));
  }

  static boolean hasConcurrentMember(TypeInfo type) {
    return type.fields().stream()
            .anyMatch(
                field ->
                    field.is(Trait.VOLATILE)
                        || (!field.is(Trait.STATIC)
                            && field.type().packageName().equals("java.util.concurrent.atomic")))
        || type.methods().stream().anyMatch(method -> method.is(Trait.SYNCHRONIZED));
  }

  private static boolean isCheckedAgain(Site load, Site store) {
    return load.siblings().stream()
        .anyMatch(
            node ->
                node.access().isLoad()
                    && load.at(node).isLocked()
                    && load.graph().precedes(load.node(), node)
                    && load.graph().precedes(node, store.node()));
  }

  private boolean isConstantOrCache(FieldRef field) {
    return field.is(Trait.FINAL)
        || field.is(Trait.STATIC)
        || index.writers(new Variable.Field(field)).allMatch(guards::isLazyStore);
  }

  private static boolean isHashCode(MethodRef method) {
    return method.name().equals("hashCode") && method.parameters().isEmpty();
  }
}
