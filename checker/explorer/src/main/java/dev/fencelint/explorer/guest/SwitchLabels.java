package dev.fencelint.explorer.guest;

/** Tests the constant labels of a pattern switch. */
final class SwitchLabels {
  private SwitchLabels() {}

  static boolean isNumber(Object value, int label) {
    return value instanceof Number number
        ? number.intValue() == label
        : value instanceof Character character && character == label;
  }

  static boolean isText(Object value, String label) {
    return label.equals(value);
  }

  static boolean isNamed(Object constant, String name) {
    return ((Enum<?>) constant).name().equals(name);
  }

  static boolean isConstant(Object value, String type, String name) {
    return value instanceof Enum<?> constant
        && constant.getDeclaringClass().getName().equals(type)
        && constant.name().equals(name);
  }
}
