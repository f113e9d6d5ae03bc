package rules.suppression;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntSupplier;

class Suppressed {
  private static final String RULE = "DoubleRelaxedLoad";

  final AtomicReference<String> text = new AtomicReference<>();

  void set(String value) {
    text.set(value);
  }

  int notSuppressed() {
    return text.getPlain() == null ? 0 : text.getPlain().length(); // expect: DoubleRelaxedLoad: text
  }

  @SuppressWarnings("DoubleRelaxedLoad")
  int byRule() {
    return text.getPlain() == null ? 0 : text.getPlain().length();
  }

  @SuppressWarnings({"unchecked", "fencelint"})
  int byTool() {
    return text.getPlain() == null ? 0 : text.getPlain().length();
  }

  @java.lang.SuppressWarnings(value = RULE)
  int byConstant() {
    return text.getPlain() == null ? 0 : text.getPlain().length();
  }

  @SuppressWarnings({"MissingRelease", "all"})
  int byOtherNames() {
    return text.getPlain() == null ? 0 : text.getPlain().length(); // expect: DoubleRelaxedLoad: text
  }

  int onTheLocalThatHoldsTheFinding() {
    if (text.getPlain() == null) {
      return 0;
    }
    @SuppressWarnings("DoubleRelaxedLoad")
    int length = text.getPlain().length();
    return length;
  }

  int onTheLocalThatHoldsOnlyTheOtherAccess() {
    @SuppressWarnings("DoubleRelaxedLoad")
    String first = text.getPlain();
    return first == null ? 0 : text.getPlain().length(); // expect: DoubleRelaxedLoad: text
  }

  @SuppressWarnings("DoubleRelaxedLoad")
  final IntSupplier onAField = () -> text.getPlain() == null ? 0 : text.getPlain().length();

  @SuppressWarnings("DoubleRelaxedLoad")
  IntSupplier aroundAnAnonymousClass() {
    return new IntSupplier() {
      @Override
      public int getAsInt() {
        return text.getPlain() == null ? 0 : text.getPlain().length();
      }
    };
  }
}

@SuppressWarnings("fencelint")
class SuppressedClass {
  static class Nested {
    int length(Suppressed shared) {
      return shared.text.getPlain() == null ? 0 : shared.text.getPlain().length();
    }
  }
}

class AfterTheSuppressedClass {
  int length(Suppressed shared) {
    return shared.text.getPlain() == null ? 0 : shared.text.getPlain().length(); // expect: DoubleRelaxedLoad: text
  }
}
