package dev.fencelint.index;

import dev.fencelint.facts.Site;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeInfo;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells which inherited accesses can run on an object of the classes of one file. */
final class Heirs {
  private final Program program;
  private final Unit unit;
  private final Map<MethodRef, Boolean> overridden = new HashMap<>();

  Heirs(Program program, Unit unit) {
    this.program = program;
    this.unit = unit;
  }

  /** Whether an access in another file can be to an object that this file's code accesses. */
  boolean mayMeet(Site site) {
    return !isOfSibling(site) && !isOverridden(site);
  }

  /** Two classes that inherit a field, but not from each other, have no object in common. */
  private boolean isOfSibling(Site site) {
    TypeRef declarer =
        site.variable()
            .field()
            .filter(field -> !field.is(Trait.STATIC))
            .map(FieldRef::owner)
            .orElse(null);
    TypeRef other = site.method().method().owner();
    if (declarer == null) {
      return false;
    }
    List<TypeRef> bases =
        program.isSubtype(other, declarer)
            ? List.of(declarer)
            : program.supertypes(other).stream()
                .filter(base -> !base.isPlatform() && sharesFileWith(base, declarer))
                .toList();
    List<TypeRef> own =
        unit.types().stream()
            .filter(type -> bases.stream().anyMatch(base -> program.isSubtype(type, base)))
            .toList();
    return !own.isEmpty()
        && own.stream()
            .noneMatch(type -> program.isSubtype(type, other) || program.isSubtype(other, type));
  }

  private boolean sharesFileWith(TypeRef a, TypeRef b) {
    return a.sharesPackageWith(b)
        && program.unit(a).filter(file -> file.types().contains(b)).isPresent();
  }

  /** Whether an access is reached through a method that the heirs in this file replace. */
  private boolean isOverridden(Site inherited) {
    TypeRef owner = inherited.method().method().owner();
    for (Frame frame = inherited.node().frame(); frame != null; frame = frame.caller()) {
      if (frame.method().owner().equals(owner)
          && overridden.computeIfAbsent(frame.method(), this::isOverridden)) {
        return true;
      }
    }
    return false;
  }

  private boolean isOverridden(MethodRef method) {
    if (method.is(Trait.STATIC) || method.is(Trait.PRIVATE)) {
      return false;
    }
    List<TypeInfo> heirs =
        unit.types().stream()
            .filter(type -> program.isSubtype(type, method.owner()))
            .flatMap(type -> program.type(type).stream())
            .toList();
    return !heirs.isEmpty()
        && heirs.stream()
            .allMatch(heir -> heir.methods().stream().anyMatch(method::hasSignatureOf));
  }
}
