package dev.fencelint.flow;

import dev.fencelint.ir.Event.Assume;
import dev.fencelint.ir.Folding;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Operator;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.Operation;
import java.util.Optional;

/** That a test holds or fails, with negations taken out so that opposite facts share their test. */
public record Fact(Value test, boolean holds) {
  public static Fact of(Value condition) {
    if (condition instanceof Operation not
        && not.operator() == Operator.EQUAL
        && not.right().equals(Value.ZERO)
        && Folding.isTest(not.left())) {
      Fact inner = of(not.left());
      return new Fact(inner.test, !inner.holds);
    }
    return new Fact(condition, true);
  }

  /** What is known on one way out of a branch. */
  public static Fact at(Node assume) {
    return of(((Assume) assume.event()).condition());
  }

  /** If the test is for equality with the given value, what it is compared with. */
  public Optional<Value> comparedWith(Value value) {
    if (test instanceof Operation equal && equal.operator() == Operator.EQUAL) {
      if (equal.left().equals(value)) {
        return Optional.of(equal.right());
      } else if (equal.right().equals(value)) {
        return Optional.of(equal.left());
      }
    }
    return Optional.empty();
  }

  /** Whether the fact would be true if a value were another; empty if that does not decide it. */
  public Optional<Boolean> given(Value value, Value replacement) {
    Value decided = test.map(leaf -> leaf.equals(value) ? replacement : leaf);
    return decided instanceof Constant
        ? Optional.of(decided.equals(Value.ZERO) != holds)
        : Optional.empty();
  }

  /** Whether it says that a CAS succeeded or that it failed; empty if it says neither. */
  public Optional<Boolean> success(Node cas) {
    Optional<Value> other = comparedWith(cas.result());
    return cas.access().yieldsValue()
        ? other.filter(cas.access().expected()::equals).map(expected -> holds)
        : other.filter(Value.ZERO::equals).map(zero -> !holds);
  }

  /** Whether it compares some of a value's bits with a pattern, as a tag test does. */
  public boolean masks(Value value) {
    return test instanceof Operation comparison
        && comparison.operator() == Operator.EQUAL
        && comparison.operands().stream()
            .anyMatch(
                side ->
                    side instanceof Operation and
                        && and.operator() == Operator.AND
                        && and.right() instanceof Constant
                        && and.left().mentions(value));
  }
}
