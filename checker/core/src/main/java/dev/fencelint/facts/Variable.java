package dev.fencelint.facts;

import dev.fencelint.flow.Graph;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Value;
import dev.fencelint.link.Contract;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a writer and a reader in different methods are paired by. */
public sealed interface Variable {
  /** Its name in the user's code, as in {@code next} or {@code slots[]}. */
  String name();

  /** The field that it is, or that holds it. */
  Optional<FieldRef> field();

  /** Whether a contract is declared on its field. */
  default boolean isDeclared(Contract contract) {
    return field().filter(contract::isOn).isPresent();
  }

  /** A field, of any instance. */
  record Field(FieldRef declared) implements Variable {
    @Override
    public String name() {
      return declared.name();
    }

    @Override
    public Optional<FieldRef> field() {
      return Optional.of(declared);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Field that && declared.equals(that.declared);
    }

    @Override
    public int hashCode() {
      return declared.hashCode();
    }
  }

  /**
   * The elements of an array, or the value of an atomic, that another variable refers to.
   *
   * @param member the constant that picks one member of a struct there, if there is one
   */
  record Contents(Variable holder, boolean indexed, @Nullable FieldRef member) implements Variable {
    @Override
    public String name() {
      return member != null ? member.name() : indexed ? holder.name() + "[]" : holder.name();
    }

    @Override
    public Optional<FieldRef> field() {
      return holder.field();
    }
  }

  /** A parameter or other value that no field holds, so that no other method can pair with it. */
  record Unnamed(Graph graph, Value value) implements Variable {
    @Override
    public String name() {
      return "variable";
    }

    @Override
    public Optional<FieldRef> field() {
      return Optional.empty();
    }
  }
}
