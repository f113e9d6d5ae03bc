package dev.fencelint.protocols;

import dev.fencelint.facts.Site;
import dev.fencelint.flow.Fact;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Operator;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.Operation;
import dev.fencelint.ir.Value.Parameter;
import dev.fencelint.threads.Guards;
import java.util.Optional;

/**
 * A read that decides whether its thread may go on, as in a lock, a barrier or a reference count.
 *
 * @param way the way out of a branch on which the thread goes on
 * @param fact what that way says of the value read
 */
public record Passage(Kind kind, Site read, Node way, Fact fact) {
  /** How the read decides. */
  public enum Kind {
    /** A loop does nothing else until the value is right. */
    WAIT,
    /** An update claims the variable, or what the read has shown to be free. */
    CLAIM,
    /** A step of a counter shows that this thread is the last to arrive. */
    LAST
  }

  /** Whether a write may be the one that lets the thread go on. */
  boolean admits(Site write) {
    Optional<Long> step = Guards.stepOf(write);
    Optional<Long> own = read.node().writes() ? Guards.stepOf(read) : Optional.empty();
    if (kind == Kind.LAST) {
      return step.isPresent()
          && own.isPresent()
          && Long.signum(step.get()) == Long.signum(own.get());
    } else if (write.node().span().equals(read.node().span())
        || (step.isPresent() && step.equals(own))) {
      return false;
    }
    return !(step.isPresent() && step.get() > 0 && waitsForZero())
        && write.storedValues().anyMatch(stored -> admits(stored, write));
  }

  private boolean admits(Value stored, Site write) {
    Value expected = read.access().expected();
    boolean isObject = !write.access().type().isPrimitive() && !stored.equals(Value.NULL);
    if (read.access().isCas() && kind == Kind.CLAIM) {
      boolean clears =
          Guards.stepOf(write).filter(step -> step < 0).isPresent()
              || (write.access().stored() instanceof Operation masked
                  && masked.operator() == Operator.AND);
      return expected instanceof Constant
          ? stored.equals(expected) || clears
          : !(write.access().stored() instanceof Parameter);
    }
    Optional<Value> compared = fact.comparedWith(read.node().result());
    return (isObject && compared.equals(Optional.of(Value.NULL)))
        ? !fact.holds()
        : fact.given(read.node().result(), stored).orElse(true);
  }

  private boolean waitsForZero() {
    Value loaded = read.node().result();
    return kind == Kind.WAIT
        && fact.given(loaded, Value.ZERO).orElse(false)
        && !fact.given(loaded, Value.ONE).orElse(true);
  }
}
