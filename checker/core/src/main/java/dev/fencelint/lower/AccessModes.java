package dev.fencelint.lower;

import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.FenceKind;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Route;
import dev.fencelint.ir.TypeRef;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The engine's access-mode table, for tools that have a front end of their own. */
public final class AccessModes {
  /**
   * What a method does to its variable.
   *
   * @param steps one atomic access, or a load and then a store
   */
  public record Operation(List<AccessMode> steps, Route route) {
    /** How many of a call's last arguments are values rather than coordinates. */
    public int valueCount(int arguments) {
      return Library.valueCount(new Library.Accesses(steps, route), arguments);
    }
  }

  private final Library library = new Library();
  private final Map<String, Set<String>> methods = new HashMap<>();

  public AccessModes() {
    for (String[] row : Library.rows("access-modes.tsv")) {
      for (String owner : Library.expand(row[0])) {
        methods.computeIfAbsent(owner, any -> new TreeSet<>()).addAll(Library.expand(row[1]));
      }
    }
  }

  /** The qualified names of the classes that the table describes. */
  public Set<String> owners() {
    return Set.copyOf(methods.keySet());
  }

  /** The names of a class's accesses and fences, sorted. */
  public List<String> methods(String owner) {
    return List.copyOf(methods.getOrDefault(owner, Set.of()));
  }

  public Optional<Operation> operation(String owner, String method) {
    return meaning(owner, method) instanceof Library.Accesses accesses
        ? Optional.of(new Operation(accesses.steps(), accesses.route()))
        : Optional.empty();
  }

  public Optional<FenceKind> fence(String owner, String method) {
    return meaning(owner, method) instanceof Library.Fences fence
        ? Optional.of(fence.kind())
        : Optional.empty();
  }

  /** The part that a method plays where it is no access or fence. */
  public Role role(String owner, String method) {
    return meaning(owner, method) instanceof Library.Plays plays ? plays.role() : Role.NONE;
  }

  private Library.Meaning meaning(String owner, String method) {
    TypeRef type = new TypeRef(owner);
    return library.meaning(MethodRef.implicit(type, method), () -> List.of(type));
  }
}
