package dev.fencelint.explorer.library;

import static dev.fencelint.explorer.library.Library.HOST;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fencelint.explorer.classes.Insn;
import dev.fencelint.explorer.classes.Kind;
import dev.fencelint.explorer.classes.Origin;
import dev.fencelint.explorer.classes.VmClass;
import dev.fencelint.explorer.classes.VmMethod;
import dev.fencelint.explorer.vm.Call;
import dev.fencelint.explorer.vm.Constants;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InnerClassNode;

/** What {@code Class} objects answer, and class initialisation. */
final class ClassModels {
  private static final String CLASS = "java/lang/Class";
  private static final String REFLECTION = "jdk/internal/reflect/Reflection";
  private static final int MODIFIERS = 0x7FFF & ~Opcodes.ACC_SUPER;

  private ClassModels() {}

  static void addTo(Library library) {
    library.gives(CLASS, "getName", call -> call.constants().intern(call.type(0).javaName()).id);
    library.gives(
        CLASS, "descriptorString", call -> call.constants().intern(call.type(0).descriptor()).id);
    library.tests(CLASS, "isArray", call -> call.type(0).component != null);
    library.tests(CLASS, "isPrimitive", call -> call.type(0).kind != Kind.REFERENCE);
    library.tests(CLASS, "isInterface", call -> call.type(0).isInterface());
    library.tests(CLASS, "isHidden", call -> call.type(0).isGenerated());
    library.tests(CLASS, "isRecord0", call -> call.type(0).extendsClass("java/lang/Record"));
    library.tests(CLASS, "desiredAssertionStatus", call -> call.type(0).origin == Origin.USER);
    library.tests(
        CLASS,
        "isInstance",
        call -> call.integer(1) != 0 && call.object(1).type.isSubtypeOf(call.type(0)));
    library.tests(CLASS, "isAssignableFrom", call -> call.type(1).isSubtypeOf(call.type(0)));
    library.gives(
        CLASS,
        "getModifiers getClassAccessFlagsRaw0 getClassFileAccessFlags",
        call -> modifiers(call.type(0)));
    library.gives(
        CLASS,
        "getSuperclass",
        call -> call.type(0).isInterface() ? 0 : call.constants().mirror(call.type(0).superclass));
    library.gives(
        CLASS,
        "getInterfaces0",
        call -> call.constants().mirrors(call.type(0).interfaces.stream()));
    library.gives(CLASS, "getPrimitiveClass", ClassModels::primitive);
    library.gives(
        CLASS,
        "getGenericSignature0",
        call -> call.constants().string(call.type(0).node.signature));
    library.gives(
        CLASS,
        "getSimpleBinaryName0",
        call -> call.constants().string(nesting(call.type(0)).map(n -> n.innerName).orElse(null)));
    library.gives(
        CLASS,
        "getDeclaringClass0",
        call -> mirror(call, nesting(call.type(0)).map(n -> n.outerName).orElse(null)));
    library.gives(CLASS, "getEnclosingMethod0", ClassModels::enclosingMethod);
    library.gives(
        CLASS,
        "getNestHost0",
        call -> {
          String host = call.type(0).node.nestHostClass;
          return host == null ? call.raw(0) : mirror(call, host);
        });
    library.gives(
        CLASS,
        "getPermittedSubclasses0",
        call -> {
          List<String> names = call.type(0).node.permittedSubclasses;
          return names == null
              ? 0
              : call.constants().mirrors(names.stream().map(call.classes()::load));
        });
    library.gives(REFLECTION, "getCallerClass", ClassModels::caller);
    library.gives(REFLECTION, "getClassAccessFlags", call -> modifiers(call.type(0)));

    library.tests(HOST, "isOfJdk", call -> call.type(0).origin == Origin.JDK);
    library.gives(
        HOST,
        "findClass",
        call -> call.constants().mirror(call.classes().find(call.text(0).replace('.', '/'))));
    library.tests(HOST, "hasResource", call -> !call.classes().resources(call.text(0)).isEmpty());
    library.gives(HOST, "providers", ClassModels::providers);
    library.gives(
        HOST,
        "ensureInitialised",
        call -> call.run.initialisers.ensure(call.thread, call.type(0)) ? 0 : call.again());
    library.gives(
        HOST,
        "initialisedFirst",
        call -> call.constants().mirrors(call.type(0).initialisedFirst().stream()));
    library.gives(
        HOST,
        "runInitialiser",
        call -> {
          VmMethod initialiser = call.type(0).declaredMethod("<clinit>", "()V");
          return initialiser == null ? 0 : call.passTo(initialiser);
        });
    library.does(
        HOST, "endInitialiser", call -> call.run.initialisers.end(call.type(0), call.flag(1)));
  }

  private static long mirror(Call call, @Nullable String name) {
    return name == null ? 0 : call.constants().mirror(call.classes().load(name));
  }

  private static Optional<InnerClassNode> nesting(VmClass type) {
    return type.node.innerClasses.stream()
        .filter(inner -> inner.name.equals(type.name))
        .findFirst();
  }

  private static int modifiers(VmClass type) {
    return nesting(type).map(inner -> inner.access).orElse(type.node.access) & MODIFIERS;
  }

  private static long primitive(Call call) {
    Kind kind = Kind.valueOf(call.text(0).toUpperCase(Locale.ROOT));
    return call.constants().mirror(call.classes().of(String.valueOf(kind.descriptor)));
  }

  private static long enclosingMethod(Call call) {
    ClassNode node = call.type(0).node;
    if (node.outerClass == null) {
      return 0;
    }
    Constants constants = call.constants();
    LongStream parts =
        LongStream.of(
            mirror(call, node.outerClass),
            constants.string(node.outerMethod),
            constants.string(node.outerMethodDesc));
    return constants.array("java/lang/Object", parts).id;
  }

  private static long caller(Call call) {
    List<Insn> calls = call.thread.trace(2);
    return call.constants().mirror(calls.get(calls.size() - 1).method.owner);
  }

  private static long providers(Call call) {
    Stream<VmClass> types =
        call.classes().resources("META-INF/services/" + call.type(0).javaName()).stream()
            .flatMap(file -> new String(file, UTF_8).lines())
            .map(line -> line.replaceFirst("#.*", "").strip())
            .filter(line -> !line.isEmpty())
            .distinct()
            .map(name -> call.classes().load(name.replace('.', '/')));
    return call.constants().mirrors(types);
  }
}
