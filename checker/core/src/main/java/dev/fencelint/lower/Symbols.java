package dev.fencelint.lower;

import com.sun.source.util.JavacTask;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeInfo;
import dev.fencelint.ir.TypeRef;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/**
 * Converts javac's elements and types to their IR forms, and finds classes again by name. Callers
 * hold the task's monitor, except those of {@link #info} and {@link #ancestry}.
 */
final class Symbols {
  private final JavacTask task;
  private final Elements elements;
  private final Types types;
  private final Annotations annotations;
  private final IdentityHashMap<Element, TypeRef> typeRefs = new IdentityHashMap<>();
  private final IdentityHashMap<Element, FieldRef> fields = new IdentityHashMap<>();
  private final IdentityHashMap<Element, MethodRef> methods = new IdentityHashMap<>();
  private final Map<TypeKind, TypeRef> keywords = new EnumMap<>(TypeKind.class);
  private final Map<TypeRef, TypeElement> classes = new HashMap<>();
  private final Map<TypeRef, Optional<TypeInfo>> infos = new ConcurrentHashMap<>();
  private final Map<TypeRef, Optional<Ancestry>> ancestries = new ConcurrentHashMap<>();

  /** The part of a {@link TypeInfo} that needs none of the class's members. */
  record Ancestry(List<TypeRef> supertypes, boolean complete) {}

  Symbols(JavacTask task, Annotations annotations) {
    this.task = task;
    this.annotations = annotations;
    this.elements = task.getElements();
    this.types = task.getTypes();
  }

  Annotations annotations() {
    return annotations;
  }

  TypeRef type(@Nullable TypeMirror type) {
    if (type == null) {
      return TypeRef.UNKNOWN;
    }
    return switch (type.getKind()) {
      case DECLARED -> type((TypeElement) ((DeclaredType) type).asElement());
      case ARRAY -> new TypeRef(type(((ArrayType) type).getComponentType()).name() + "[]");
      case TYPEVAR, INTERSECTION -> type(types.erasure(type));
      case BOOLEAN, BYTE, SHORT, CHAR, INT, LONG, FLOAT, DOUBLE, VOID, NULL ->
          keywords.computeIfAbsent(
              type.getKind(), kind -> new TypeRef(kind.name().toLowerCase(Locale.ROOT)));
      default -> TypeRef.UNKNOWN;
    };
  }

  TypeRef type(TypeElement element) {
    TypeRef type = typeRefs.get(element);
    if (type == null) {
      type = new TypeRef(elements.getBinaryName(element).toString());
      typeRefs.put(element, type);
      classes.putIfAbsent(type, element);
    }
    return type;
  }

  /** Makes a class of the sources the one that its name stands for, ahead of any library's. */
  TypeRef declare(TypeElement element) {
    TypeRef type = type(element);
    if (!element.equals(classes.put(type, element))) {
      infos.remove(type);
      ancestries.remove(type);
    }
    return type;
  }

  FieldRef field(VariableElement field) {
    return fields.computeIfAbsent(
        field,
        f ->
            new FieldRef(
                owner(f),
                f.getSimpleName().toString(),
                type(f.asType()),
                traits(f),
                annotations.of(f)));
  }

  MethodRef method(ExecutableElement method) {
    MethodRef known = methods.get(method);
    if (known == null) {
      List<Set<String>> parameterAnnotations = new ArrayList<>();
      for (VariableElement parameter : method.getParameters()) {
        parameterAnnotations.add(annotations.of(parameter));
      }
      known =
          new MethodRef(
              owner(method),
              method.getSimpleName().toString(),
              signature(method),
              type(method.getReturnType()),
              traits(method),
              annotations.of(method),
              List.copyOf(parameterAnnotations));
      methods.put(method, known);
    }
    return known;
  }

  /**
   * Every missing class is the one unknown type, so overloads that differ only in those would be
   * one method. All but the first have their place among them added to such a parameter's type.
   */
  private List<TypeRef> signature(ExecutableElement method) {
    List<TypeRef> parameters = parameterTypes(method);
    if (parameters.stream().noneMatch(Symbols::isMissing)) {
      return parameters;
    }
    long earlier =
        Objects.requireNonNull(method.getEnclosingElement()).getEnclosedElements().stream()
            .takeWhile(member -> !member.equals(method))
            .filter(
                member ->
                    member instanceof ExecutableElement other
                        && other.getSimpleName().equals(method.getSimpleName())
                        && parameterTypes(other).equals(parameters))
            .count();
    return parameters.stream()
        .map(
            type ->
                earlier > 0 && isMissing(type)
                    ? new TypeRef(type.name().replace("?", "?" + earlier))
                    : type)
        .toList();
  }

  private List<TypeRef> parameterTypes(ExecutableElement method) {
    List<TypeRef> parameters = new ArrayList<>();
    for (VariableElement parameter : method.getParameters()) {
      parameters.add(type(parameter.asType()));
    }
    return List.copyOf(parameters);
  }

  private static boolean isMissing(TypeRef type) {
    return type.name().startsWith(TypeRef.UNKNOWN.name());
  }

  Optional<TypeElement> element(TypeRef type) {
    TypeElement known = classes.get(type);
    if (known != null || type.isArray() || type.isPrimitive() || isMissing(type)) {
      return Optional.ofNullable(known);
    }
    return Optional.ofNullable(elements.getTypeElement(type.name().replace('$', '.')));
  }

  Optional<TypeInfo> info(TypeRef type) {
    return once(infos, type, this::describe);
  }

  boolean isRecord(TypeRef type) {
    TypeElement element = classes.get(type);
    return element != null && element.getKind() == ElementKind.RECORD;
  }

  List<TypeRef> supertypes(TypeRef type) {
    return ancestry(type).map(Ancestry::supertypes).orElse(List.of(type, TypeRef.OBJECT));
  }

  Optional<Ancestry> ancestry(TypeRef type) {
    return once(ancestries, type, this::climb);
  }

  private <T> Optional<T> once(
      Map<TypeRef, Optional<T>> answers, TypeRef type, Function<TypeElement, T> ask) {
    Optional<T> known = answers.get(type);
    if (known != null) {
      return known;
    }
    synchronized (task) {
      return answers.computeIfAbsent(type, any -> element(type).map(ask));
    }
  }

  private Ancestry climb(TypeElement element) {
    Set<TypeRef> supertypes = new LinkedHashSet<>();
    boolean complete = true;
    Deque<TypeElement> pending = new ArrayDeque<>(List.of(element));
    while (!pending.isEmpty()) {
      TypeElement next = pending.remove();
      if (supertypes.add(type(next))) {
        complete &= !isStandIn(next);
        List<TypeMirror> direct = new ArrayList<>(next.getInterfaces());
        direct.add(0, next.getSuperclass());
        for (TypeMirror supertype : direct) {
          complete &= supertype.getKind() != TypeKind.ERROR;
          if (supertype.getKind() == TypeKind.DECLARED) {
            pending.add((TypeElement) ((DeclaredType) supertype).asElement());
          }
        }
      }
    }
    supertypes.add(TypeRef.OBJECT);
    return new Ancestry(List.copyOf(supertypes), complete);
  }

  private TypeInfo describe(TypeElement element) {
    Ancestry ancestry = climb(element);
    List<? extends Element> members = element.getEnclosedElements();
    return new TypeInfo(
        type(element),
        type(element.getSuperclass()),
        ancestry.supertypes(),
        ancestry.complete(),
        traits(element),
        annotations.of(element),
        ElementFilter.fieldsIn(members).stream().map(this::field).toList(),
        members.stream()
            .filter(ExecutableElement.class::isInstance)
            .map(member -> method((ExecutableElement) member))
            .toList());
  }

  private boolean isStandIn(TypeElement type) {
    return type.getKind().isInterface() && annotations.of(type).contains(JavacProgram.STAND_IN);
  }

  private TypeRef owner(Element member) {
    return member.getEnclosingElement() instanceof TypeElement owner
        ? type(owner)
        : TypeRef.UNKNOWN;
  }

  private static Set<Trait> traits(Element element) {
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    for (Modifier modifier : element.getModifiers()) {
      switch (modifier) {
        case PUBLIC -> traits.add(Trait.EXPORTED);
        case PROTECTED -> traits.addAll(Set.of(Trait.EXPORTED, Trait.PROTECTED));
        case PRIVATE, STATIC, FINAL, VOLATILE, ABSTRACT, SYNCHRONIZED ->
            traits.add(Trait.valueOf(modifier.name()));
        default -> {}
      }
    }
    switch (element.getKind()) {
      case INTERFACE, ENUM, RECORD -> traits.add(Trait.valueOf(element.getKind().name()));
      default -> {}
    }
    return Collections.unmodifiableSet(traits);
  }
}
