package dev.fencelint.syntax;

import java.util.Optional;
import javax.lang.model.element.TypeElement;

/** A host's way to the bytes of a class that the compilation has only as a class file. */
@FunctionalInterface
public interface ClassFiles {
  Optional<byte[]> read(TypeElement type);

  /** Hears that the bytes were of no use, so that the class stays unknown. */
  default void reject(String reason) {}
}
