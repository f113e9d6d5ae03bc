package dev.fencelint.ir;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An erased type, by binary name; an array's name is its element's with {@code []} added. */
public record TypeRef(String name) {
  public static final TypeRef UNKNOWN = new TypeRef("?");
  public static final TypeRef NULL = new TypeRef("null");
  public static final TypeRef VOID = new TypeRef("void");
  public static final TypeRef BOOLEAN = new TypeRef("boolean");
  public static final TypeRef INT = new TypeRef("int");
  public static final TypeRef LONG = new TypeRef("long");
  public static final TypeRef OBJECT = new TypeRef("java.lang.Object");

  private static final Map<String, String> BOXES =
      Map.of(
          "boolean",
          "java.lang.Boolean",
          "byte",
          "java.lang.Byte",
          "short",
          "java.lang.Short",
          "char",
          "java.lang.Character",
          "int",
          "java.lang.Integer",
          "long",
          "java.lang.Long",
          "float",
          "java.lang.Float",
          "double",
          "java.lang.Double");

  public boolean isPrimitive() {
    return BOXES.containsKey(name);
  }

  /** The class that boxes a primitive type; any other type is its own. */
  public TypeRef boxed() {
    return new TypeRef(BOXES.getOrDefault(name, name));
  }

  /** The primitive type that this is, or that it boxes. */
  public Optional<TypeRef> unboxed() {
    return BOXES.entrySet().stream()
        .filter(box -> box.getKey().equals(name) || box.getValue().equals(name))
        .map(box -> new TypeRef(box.getKey()))
        .findFirst();
  }

  public boolean isArray() {
    return name.endsWith("[]");
  }

  /** Whether a variable of this type is likely to be indexed. */
  public boolean mayBeArray() {
    return isArray() || equals(OBJECT);
  }

  /** The type of an array's elements; unknown for anything else. */
  public TypeRef element() {
    return isArray() ? new TypeRef(name.substring(0, name.length() - 2)) : UNKNOWN;
  }

  /** Whether it is {@code SoftReference} or the like. */
  public boolean isReferenceObject() {
    return name.startsWith("java.lang.ref.");
  }

  /** Whether it belongs to the JDK. */
  public boolean isPlatform() {
    return name.startsWith("java.") || name.startsWith("jdk.") || name.startsWith("sun.");
  }

  public String packageName() {
    return name.substring(0, Math.max(0, name.lastIndexOf('.')));
  }

  /** Whether two classes seem to be of one project, since their packages start alike. */
  public boolean sharesVendorWith(TypeRef other) {
    return vendor().equals(other.vendor());
  }

  private String vendor() {
    String packageName = packageName();
    int end = packageName.indexOf('.', packageName.indexOf('.') + 1);
    return end < 0 ? packageName : packageName.substring(0, end);
  }

  public boolean sharesPackageWith(TypeRef other) {
    int end = name.lastIndexOf('.');
    return end == other.name.lastIndexOf('.') && name.regionMatches(0, other.name, 0, end);
  }

  /** The name without package and enclosing classes; an anonymous class keeps its host's name. */
  public String simpleName() {
    int start = name.lastIndexOf('.') + 1;
    for (int at = name.length() - 2; at >= start; at--) {
      if (name.charAt(at) == '$' && !Character.isDigit(name.charAt(at + 1))) {
        return name.substring(at + 1);
      }
    }
    return name.substring(start);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TypeRef that && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
