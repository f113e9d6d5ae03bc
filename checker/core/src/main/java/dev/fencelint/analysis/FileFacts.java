package dev.fencelint.analysis;

import dev.fencelint.ir.Body;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.Unit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The entry points of one file. A helper that only this file is seen to call is no entry point: it
 * is judged inside each caller, with that caller's locks and values.
 */
public final class FileFacts {
  private final Analysis analysis;
  private final Unit unit;
  private final Map<MethodRef, MethodFacts> methods = new LinkedHashMap<>();
  private final Set<MethodRef> inlined = new HashSet<>();
  private final List<Unit.Failure> failures = new ArrayList<>();
  private final Map<Variable, List<Site>> sites = new HashMap<>();
  private final Map<Variable, List<Site>> sends = new HashMap<>();
  private @Nullable SpinLocks spinLocks;

  FileFacts(Analysis analysis, Unit unit) {
    this.analysis = analysis;
    this.unit = unit;
    Set<MethodRef> helpers =
        unit.bodies().stream()
            .map(Body::method)
            .filter(this::canBeHelper)
            .collect(Collectors.toSet());
    unit.bodies().stream()
        .filter(body -> !helpers.contains(body.method()))
        .forEach(body -> add(body, helpers));
    for (Body body : unit.bodies()) {
      if (!inlined.contains(body.method()) && !body.method().is(Trait.PRIVATE)) {
        add(body, helpers);
      }
    }
    for (MethodFacts method : methods.values()) {
      for (Node node : method.graph().nodes()) {
        boolean isAccess = node.event() instanceof Access;
        if (isAccess || (node.event() instanceof Call call && call.role() == Role.SEND)) {
          (isAccess ? sites : sends)
              .computeIfAbsent(method.variable(node), variable -> new ArrayList<>())
              .add(new Site(method, node));
        }
      }
    }
  }

  public Collection<MethodFacts> methods() {
    return methods.values();
  }

  public List<Unit.Failure> failures() {
    return Stream.concat(unit.failures().stream(), failures.stream()).toList();
  }

  public SpinLocks spinLocks() {
    if (spinLocks == null) {
      spinLocks = new SpinLocks(List.copyOf(methods.values()));
    }
    return spinLocks;
  }

  Unit unit() {
    return unit;
  }

  List<Site> sites(Variable variable) {
    return sites.getOrDefault(variable, List.of());
  }

  Stream<Site> sends(Variable collection) {
    return sends.getOrDefault(collection, List.of()).stream();
  }

  boolean inlines(MethodRef method) {
    return inlined.contains(method);
  }

  private boolean canBeHelper(MethodRef method) {
    if (unit.callsOf(method) == 0
        || unit.isReferenced(method)
        || Contract.ACQUIRES.isOn(method)
        || Contract.RELEASES.isOn(method)) {
      return false;
    }
    Program program = analysis.program();
    return !method.is(Trait.EXPORTED)
        || program
            .type(method.owner())
            .filter(owner -> owner.is(Trait.PRIVATE) && owner.complete())
            .filter(
                owner ->
                    owner.supertypes().stream()
                        .skip(1)
                        .flatMap(type -> program.type(type).stream())
                        .flatMap(type -> type.methods().stream())
                        .noneMatch(
                            other -> other.name().equals(method.name()) && !other.isConstructor()))
            .isPresent();
  }

  private void add(Body first, Set<MethodRef> helpers) {
    Deque<Body> pending = new ArrayDeque<>(List.of(first));
    Map<MethodRef, List<Site>> calls = new LinkedHashMap<>();
    while (!pending.isEmpty()) {
      Body body = pending.remove();
      if (methods.containsKey(body.method())
          || failures.stream().anyMatch(failure -> failure.method().equals(body.method()))) {
        continue;
      }
      try {
        MethodFacts method = new MethodFacts(this, analysis.expand(body));
        methods.put(body.method(), method);
        for (Node node : method.graph().nodes()) {
          if (node.frame().depth() > 0) {
            inlined.add(node.frame().method());
          }
          if (node.event() instanceof Call call && helpers.contains(call.method())) {
            calls
                .computeIfAbsent(call.method(), callee -> new ArrayList<>())
                .add(new Site(method, node));
            unit.body(call.method()).ifPresent(pending::add);
          }
        }
      } catch (RuntimeException | StackOverflowError | AssertionError e) {
        failures.add(Unit.Failure.of(body.declaration(), body.method(), e));
      }
    }
    calls.forEach(
        (callee, sites) ->
            Optional.ofNullable(methods.get(callee))
                .ifPresent(method -> sites.forEach(method::addCall)));
  }
}
