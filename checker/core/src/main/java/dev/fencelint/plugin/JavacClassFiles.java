package dev.fencelint.plugin;

import dev.fencelint.syntax.ClassFiles;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.JavaFileObject;
import org.jspecify.annotations.Nullable;

/** Reads the very class file that javac loaded a type from. */
final class JavacClassFiles implements ClassFiles {
  private final Elements elements;
  private final Set<String> notes = new ConcurrentSkipListSet<>();

  JavacClassFiles(Elements elements) {
    this.elements = elements;
  }

  @Override
  public Optional<byte[]> read(TypeElement type) {
    try {
      if (!(origin(type) instanceof JavaFileObject file)
          || file.getKind() != JavaFileObject.Kind.CLASS) {
        return Optional.empty();
      }
      try (InputStream bytes = file.openInputStream()) {
        return Optional.of(bytes.readAllBytes());
      }
    } catch (IOException | ReflectiveOperationException e) {
      // The engine lists the calling method as skipped, which is truer than "no such class file".
      throw new IllegalStateException("cannot read the class file of " + type, e);
    }
  }

  @Override
  public void reject(String reason) {
    notes.add(
        "Fencelint cannot read some class files (%s), so calls into them are not followed"
            .formatted(reason));
  }

  /** One for each reason met so far. */
  List<String> notes() {
    return List.copyOf(notes);
  }

  private @Nullable Object origin(TypeElement type) throws ReflectiveOperationException {
    if (Runtime.version().feature() >= 18) {
      return Elements.class.getMethod("getFileObjectOf", Element.class).invoke(elements, type);
    }
    return originOnJdk17(type);
  }

  /**
   * Reads the field that {@code getFileObjectOf} later came to expose.
   *
   * <p>The only public way on 17 is an annotation processor's {@code Filer}. But a processor does
   * not run under {@code -proc:none}, and its presence sets off {@code -Xlint:processing} warnings.
   * Unsafe is reached by reflection because naming it gives a warning that cannot be suppressed.
   */
  private static @Nullable Object originOnJdk17(TypeElement type)
      throws ReflectiveOperationException {
    Class<?> unsafeClass = Class.forName("sun.misc.Unsafe");
    Field instance = unsafeClass.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    Object unsafe = instance.get(null);
    Field classFile = type.getClass().getField("classfile");
    Object offset =
        unsafeClass.getMethod("objectFieldOffset", Field.class).invoke(unsafe, classFile);
    return unsafeClass
        .getMethod("getObject", Object.class, long.class)
        .invoke(unsafe, type, offset);
  }
}
