package dev.fencelint.rewrite;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Trait;
import dev.fencelint.report.Fix.Edit;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Declares a field volatile, if that changes nothing else. */
final class VolatileField {
  private final SourceText source;
  private final Elements elements;
  private final Types types;

  VolatileField(Workbench bench) {
    this.source = bench.source();
    this.elements = bench.elements();
    this.types = bench.types();
  }

  List<Edit> edits(FieldRef field) {
    return declarationOf(field)
        .filter(any -> !field.is(Trait.FINAL) && !field.is(Trait.VOLATILE))
        .filter(path -> standsAlone(path) && !isInSerialVersion(path, field))
        .map(path -> source.insert(afterKeywords((VariableTree) path.getLeaf()), "volatile "))
        .stream()
        .toList();
  }

  Optional<TreePath> declarationOf(FieldRef field) {
    return source.trees().stream().filter(path -> declares(path, field)).findFirst();
  }

  private boolean declares(TreePath path, FieldRef field) {
    return path.getLeaf() instanceof VariableTree declared
        && declared.getName().contentEquals(field.name())
        && source.isWritten(declared)
        && SourceText.parent(path) instanceof ClassTree
        && source.element(path.getParentPath()) instanceof TypeElement owner
        && elements.getBinaryName(owner).contentEquals(field.owner().name());
  }

  /** A default {@code serialVersionUID} is a hash that covers the modifiers of most fields. */
  private boolean isInSerialVersion(TreePath declaration, FieldRef field) {
    Set<Modifier> modifiers = ((VariableTree) declaration.getLeaf()).getModifiers().getFlags();
    TypeMirror serializable = elements.getTypeElement(Serializable.class.getName()).asType();
    return !(field.is(Trait.PRIVATE)
            && (field.is(Trait.STATIC) || modifiers.contains(Modifier.TRANSIENT)))
        && source.element(declaration.getParentPath()) instanceof TypeElement owner
        && owner.getKind() == ElementKind.CLASS
        && types.isSubtype(owner.asType(), serializable)
        && owner.getEnclosedElements().stream()
            .noneMatch(member -> member.getSimpleName().contentEquals("serialVersionUID"));
  }

  /** In {@code int a, b;} a modifier would apply to both. */
  private boolean standsAlone(TreePath field) {
    int start = source.start(field.getLeaf());
    return ((ClassTree) SourceText.parent(field))
        .getMembers().stream()
            .noneMatch(
                other ->
                    other instanceof VariableTree
                        && !other.equals(field.getLeaf())
                        && source.start(other) == start);
  }

  /** Before the type, and before the annotations that stand between a keyword and the type. */
  private int afterKeywords(VariableTree field) {
    int type = source.start(field.getType());
    int offset = type;
    List<? extends AnnotationTree> annotations = field.getModifiers().getAnnotations();
    for (int i = annotations.size() - 1; i >= 0; i--) {
      AnnotationTree annotation = annotations.get(i);
      if (source.isWritten(annotation)
          && source.end(annotation) <= offset
          && source.text().substring(source.end(annotation), offset).isBlank()) {
        offset = source.start(annotation);
      }
    }
    return offset == source.start(field) ? type : offset;
  }
}
