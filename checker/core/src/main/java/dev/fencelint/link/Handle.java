package dev.fencelint.link;

import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import java.util.List;

/** What a VarHandle, field updater or Unsafe offset stands for. */
public sealed interface Handle {
  /** The type of the variable. */
  TypeRef type();

  /** The types of the arguments that pick the variable. */
  List<TypeRef> coordinates();

  /**
   * A field.
   *
   * @param holder the class whose instances the handle accepts
   */
  record OfField(TypeRef holder, FieldRef field) implements Handle {
    @Override
    public TypeRef type() {
      return field.type();
    }

    @Override
    public List<TypeRef> coordinates() {
      return field.is(Trait.STATIC) ? List.of() : List.of(holder);
    }
  }

  /** The elements of arrays of one type; for Unsafe, their base offset or scale. */
  record OfArray(TypeRef array) implements Handle {
    @Override
    public TypeRef type() {
      return array.element();
    }

    @Override
    public List<TypeRef> coordinates() {
      return List.of(array, TypeRef.INT);
    }
  }

  /** The bytes of an array or a buffer, taken as a wider type. */
  record OfBytes(TypeRef holder, TypeRef type) implements Handle {
    @Override
    public List<TypeRef> coordinates() {
      return List.of(holder, TypeRef.INT);
    }
  }

  /** Any value of one layout in a memory segment, as opposed to one member of a struct. */
  record OfSegment() implements Handle {
    @Override
    public TypeRef type() {
      return TypeRef.UNKNOWN;
    }

    @Override
    public List<TypeRef> coordinates() {
      return List.of(TypeRef.UNKNOWN, TypeRef.LONG);
    }
  }

  /**
   * A call that names a field in constants alone, whether or not there is such a field.
   *
   * @param updater whether it makes a field updater, which needs a volatile field of the holder's
   *     own
   */
  record Request(TypeRef holder, String name, TypeRef type, boolean isStatic, boolean updater) {}
}
