package fixes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** A store may undo the test, which a volatile field would not prevent. */
public class Resettable {
  String name;
  static final VarHandle NAME;

  static {
    try {
      NAME = MethodHandles.lookup().findVarHandle(Resettable.class, "name", String.class);
    } catch (ReflectiveOperationException e) {
      throw new Error(e);
    }
  }

  void open(String s) {
    NAME.setRelease(this, s);
  }

  private void ensureOpen() {
    if (name == null) throw new IllegalStateException();
  }

  int length() {
    ensureOpen();
    return name.length();
  }
}
