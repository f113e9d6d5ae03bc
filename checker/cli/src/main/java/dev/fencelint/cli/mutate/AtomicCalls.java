package dev.fencelint.cli.mutate;

import static dev.fencelint.cli.parse.ParsedSources.solved;
import static java.util.stream.Collectors.toSet;

import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.resolution.declarations.ResolvedReferenceTypeDeclaration;
import com.github.javaparser.resolution.types.ResolvedType;
import dev.fencelint.lower.AccessModes;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Tells which class of the access-mode table a call goes to. */
final class AtomicCalls {
  private final Set<String> owners;
  private final Set<String> names;
  private final IdentityHashMap<MethodCallExpr, Optional<ResolvedType>> receivers =
      new IdentityHashMap<>();

  AtomicCalls(AccessModes table) {
    this.owners = table.owners();
    this.names = owners.stream().flatMap(owner -> table.methods(owner).stream()).collect(toSet());
  }

  Optional<String> owner(MethodCallExpr call) {
    if (!names.contains(call.getNameAsString())) {
      return Optional.empty();
    } else if (call.getScope().isEmpty()) {
      return solved(() -> call.resolve().declaringType().getQualifiedName())
          .filter(owners::contains);
    }
    return receiver(call).flatMap(type -> solved(() -> owner(type, call))).flatMap(owner -> owner);
  }

  /** Whether the call has the name of an access, on a receiver whose class is missing. */
  boolean isUnresolved(MethodCallExpr call) {
    return call.getScope().isPresent() && receiver(call).isEmpty();
  }

  private Optional<ResolvedType> receiver(MethodCallExpr call) {
    return receivers.computeIfAbsent(
        call, any -> solved(() -> call.getScope().orElseThrow().calculateResolvedType()));
  }

  private Optional<String> owner(ResolvedType type, MethodCallExpr call) {
    if (type.isConstraint()) {
      return owner(type.asConstraintType().getBound(), call);
    } else if (type.isWildcard() && type.asWildcard().isBounded()) {
      return owner(type.asWildcard().getBoundedType(), call);
    } else if (type.isTypeVariable()) {
      return nearest(
          type.asTypeParameter().getBounds().stream().map(bound -> bound.getType()).toList(), call);
    } else if (!type.isReferenceType()) {
      return Optional.empty();
    }
    ResolvedReferenceTypeDeclaration declared =
        type.asReferenceType().getTypeDeclaration().orElseThrow();
    if (owners.contains(declared.getQualifiedName())) {
      return Optional.of(declared.getQualifiedName());
    }
    // A subclass of an atomic may add an overload, which is no access.
    return nearest(declared.getAncestors(true), call)
        .filter(
            owner ->
                declared.getDeclaredMethods().stream()
                    .noneMatch(
                        method ->
                            method.getName().equals(call.getNameAsString())
                                && method.getNumberOfParams() == call.getArguments().size()));
  }

  private Optional<String> nearest(List<? extends ResolvedType> supertypes, MethodCallExpr call) {
    return supertypes.stream().flatMap(type -> owner(type, call).stream()).findFirst();
  }
}
