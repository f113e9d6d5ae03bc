package dev.fencelint.framework;

import org.checkerframework.common.basetype.BaseTypeChecker;
import org.checkerframework.common.basetype.BaseTypeVisitor;
import org.checkerframework.javacutil.UserError;

/** The processor that checks the type system of unacquired values. */
public final class UnacquiredChecker extends BaseTypeChecker {
  @Override
  protected BaseTypeVisitor<?> createSourceVisitor() {
    if (getElementUtils().getTypeElement(Acquired.class.getName()) == null) {
      throw new UserError(
          "UnacquiredChecker needs fencelint-checker-framework and checker-qual on the class path, as well as on the processor path");
    }
    return new UnacquiredVisitor(this);
  }
}
