package dev.fencelint.facts;

import dev.fencelint.ir.Event;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.link.FieldValues;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One lock, as far as the way to it tells which.
 *
 * @param name the allocation, class or variable that it is known by
 * @param shared whether other readers may hold it at the same time
 */
record Lock(Kind kind, Object name, boolean shared) {
  static final Lock ANY = new Lock(Kind.ANY, "", false);

  enum Kind {
    /** A class, a spin lock's variable, or an object of the JDK that one allocation makes. */
    DISTINCT,
    /** An object that one allocation makes, and whose own methods may lock it as their receiver. */
    OWN_OBJECT,
    RECEIVER,
    ANY
  }

  static Lock onVariable(Variable word) {
    return new Lock(Kind.DISTINCT, word, false);
  }

  static Lock of(Value value, FieldValues fields) {
    return of(value, fields, new HashSet<>());
  }

  private static Lock of(Value value, FieldValues fields, Set<FieldRef> seen) {
    FieldRef field = FieldValues.fieldOf(value);
    Event made = value instanceof Result result ? result.node().event() : null;
    if (value.equals(Value.THIS) || (field != null && field.isOuter())) {
      return new Lock(Kind.RECEIVER, "", false);
    } else if (value instanceof Constant constant) {
      return new Lock(Kind.DISTINCT, constant, false);
    } else if (made instanceof Call side && side.role() == Role.READ_SIDE) {
      return of(side.receiver(), fields, seen).forReading();
    } else if (field != null && seen.add(field)) {
      List<Value> given = fields.of(field);
      Lock only = given.size() == 1 ? of(given.get(0), fields, seen) : ANY;
      // Two constructors each make one, and the field still has just one.
      return given.size() > 1
              && given.stream()
                  .allMatch(
                      each ->
                          FieldValues.classOf(each).isPlatform()
                              && each instanceof Result r
                              && r.node().event() instanceof New)
          ? new Lock(Kind.DISTINCT, field, false)
          : only;
    } else if (made instanceof New created && ((Result) value).node().frame().hasSource()) {
      return new Lock(
          created.type().isPlatform() ? Kind.DISTINCT : Kind.OWN_OBJECT,
          ((Result) value).node().span(),
          false);
    }
    return ANY;
  }

  Lock forReading() {
    return new Lock(kind, name, true);
  }

  boolean isSameAs(Lock other) {
    return kind == other.kind && name.equals(other.name);
  }

  /** Whether holding this one may keep another thread from holding the other. */
  boolean mayExclude(Lock other) {
    boolean mayBeOne =
        isSameAs(other)
            || kind == Kind.ANY
            || other.kind == Kind.ANY
            || (kind != other.kind && kind != Kind.DISTINCT && other.kind != Kind.DISTINCT);
    return mayBeOne && !(shared && other.shared);
  }
}
