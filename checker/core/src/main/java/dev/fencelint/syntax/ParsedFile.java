package dev.fencelint.syntax;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Name;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** The members of one source file, and all the names in it. */
final class ParsedFile {
  /** That a class extends another. */
  record Lineage(Name parent, Name heir) {}

  /** Its place among the files of the index. */
  final int id;

  final CompilationUnitTree tree;
  final String packageName;
  final Set<Name> names;
  final Set<Name> classes = new HashSet<>();
  final List<Member> members = new ArrayList<>();
  final List<Lineage> lineages = new ArrayList<>();
  private final Elements elements;

  ParsedFile(int id, CompilationUnitTree tree, Elements elements) {
    this.id = id;
    this.tree = tree;
    this.elements = elements;
    this.packageName = Objects.toString(tree.getPackageName(), "");
    Name none = elements.getName("");
    Member imports = new Member(none, none);
    new Scan(imports).scan(tree.getImports(), null);
    try {
      for (Tree declaration : tree.getTypeDecls()) {
        if (declaration instanceof ClassTree type) {
          addClass(type);
        }
      }
    } catch (StackOverflowError tooDeep) {
      // Lowering is to report what it cannot follow.
      add(none, none).sign = Sign.SHARED;
    }
    Set<Name> all = imports.names;
    for (Member member : members) {
      all.addAll(member.names);
      member.compact();
    }
    names = Set.copyOf(all);
  }

  private Member add(Name name, Name owner) {
    Member member = new Member(name, owner);
    member.names.add(name);
    members.add(member);
    return member;
  }

  private void addClass(ClassTree type) {
    Name owner = type.getSimpleName();
    classes.add(owner);
    Member header = add(owner, owner);
    header.isHeader = true;
    Scan scan = new Scan(header);
    scan.scan(type.getModifiers(), null);
    scan.scan(type.getImplementsClause(), null);
    scan.scan(type.getExtendsClause(), null);
    Name parent = simpleName(type.getExtendsClause());
    if (parent != null) {
      lineages.add(new Lineage(parent, owner));
    }
    for (Tree each : type.getMembers()) {
      if (each instanceof ClassTree nested) {
        addClass(nested);
      } else if (each instanceof VariableTree field) {
        Member member =
            declare(
                field.getName(), owner, field, field.getModifiers().getFlags(), field.getType());
        member.isMutableField |= isMutable(field);
        member.isAccessor = true;
      } else if (each instanceof MethodTree method) {
        Member member =
            declare(
                method.getReturnType() == null ? owner : method.getName(),
                owner,
                method,
                method.getModifiers().getFlags(),
                method.getReturnType());
        member.isAccessor =
            method.getBody() == null
                || (method.getBody().getStatements().size() <= 1 && member.calls <= 1);
      } else {
        scan.scan(each, null);
      }
    }
  }

  private Member declare(
      Name name, Name owner, Tree declaration, Set<Modifier> modifiers, @Nullable Tree type) {
    Member member = add(name, owner);
    member.isPrivate = modifiers.contains(Modifier.PRIVATE);
    Scan scan = new Scan(member);
    scan.scan(type, null);
    member.supplied.addAll(member.names);
    member.supplied.remove(name);
    scan.scan(declaration, null);
    return member;
  }

  private static boolean isMutable(VariableTree field) {
    return !field.getModifiers().getFlags().contains(Modifier.FINAL);
  }

  private static @Nullable Name simpleName(@Nullable Tree type) {
    if (type instanceof ParameterizedTypeTree generic) {
      return simpleName(generic.getType());
    } else if (type instanceof ParenthesizedTree brackets) {
      return simpleName(brackets.getExpression());
    } else if (type instanceof MemberSelectTree qualified) {
      return qualified.getIdentifier();
    }
    return type instanceof IdentifierTree simple ? simple.getName() : null;
  }

  /** Reads one member, with the classes inside it. */
  private final class Scan extends TreeScanner<@Nullable Void, @Nullable Void> {
    private final Member member;

    Scan(Member member) {
      this.member = member;
    }

    @Override
    public @Nullable Void visitIdentifier(IdentifierTree identifier, @Nullable Void unused) {
      member.names.add(identifier.getName());
      return null;
    }

    @Override
    public @Nullable Void visitMemberSelect(MemberSelectTree select, @Nullable Void unused) {
      member.names.add(select.getIdentifier());
      return scan(select.getExpression(), null);
    }

    @Override
    public @Nullable Void visitMemberReference(
        MemberReferenceTree reference, @Nullable Void unused) {
      member.names.add(reference.getName());
      return scan(reference.getQualifierExpression(), null);
    }

    @Override
    public @Nullable Void visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
      member.calls++;
      return super.visitMethodInvocation(call, null);
    }

    @Override
    public @Nullable Void visitLiteral(LiteralTree literal, @Nullable Void unused) {
      // A handle names its field in a string.
      if (literal.getValue() instanceof String text && SourceVersion.isIdentifier(text)) {
        member.names.add(elements.getName(text));
      }
      return null;
    }

    @Override
    public @Nullable Void visitModifiers(ModifiersTree modifiers, @Nullable Void unused) {
      Set<Modifier> flags = modifiers.getFlags();
      if (flags.contains(Modifier.VOLATILE)) {
        member.sign = member.sign.max(Sign.SYNCHRONIZES);
      } else if (flags.contains(Modifier.SYNCHRONIZED)) {
        member.sign = member.sign.max(Sign.SHARING);
      }
      return super.visitModifiers(modifiers, null);
    }

    @Override
    public @Nullable Void visitSynchronized(SynchronizedTree block, @Nullable Void unused) {
      member.sign = member.sign.max(Sign.SHARING);
      return super.visitSynchronized(block, null);
    }

    @Override
    public @Nullable Void visitNewClass(NewClassTree creation, @Nullable Void unused) {
      member.calls++;
      Name type = simpleName(creation.getIdentifier());
      if (type != null) {
        member.supplied.add(type);
      }
      return super.visitNewClass(creation, null);
    }

    @Override
    public @Nullable Void visitClass(ClassTree local, @Nullable Void unused) {
      classes.add(local.getSimpleName());
      for (Tree each : local.getMembers()) {
        member.isMutableField |= each instanceof VariableTree field && isMutable(field);
      }
      if (member.isMutableField) {
        member.assigned.add(member.name);
      }
      return super.visitClass(local, null);
    }

    @Override
    public @Nullable Void visitAssignment(AssignmentTree assignment, @Nullable Void unused) {
      assign(assignment.getVariable());
      return super.visitAssignment(assignment, null);
    }

    @Override
    public @Nullable Void visitCompoundAssignment(
        CompoundAssignmentTree step, @Nullable Void unused) {
      assign(step.getVariable());
      return super.visitCompoundAssignment(step, null);
    }

    @Override
    public @Nullable Void visitUnary(UnaryTree step, @Nullable Void unused) {
      if (step.getKind().name().endsWith("CREMENT")) {
        assign(step.getExpression());
      }
      return super.visitUnary(step, null);
    }

    private void assign(Tree target) {
      Name name = simpleName(target);
      if (name != null) {
        member.assigned.add(name);
      }
    }

    @Override
    public @Nullable Void visitWhileLoop(WhileLoopTree loop, @Nullable Void unused) {
      member.maySpin |= Loop.maySpin(loop, loop.getCondition());
      return super.visitWhileLoop(loop, null);
    }

    @Override
    public @Nullable Void visitDoWhileLoop(DoWhileLoopTree loop, @Nullable Void unused) {
      member.maySpin |= Loop.maySpin(loop, loop.getCondition());
      return super.visitDoWhileLoop(loop, null);
    }

    @Override
    public @Nullable Void visitForLoop(ForLoopTree loop, @Nullable Void unused) {
      member.maySpin |= Loop.maySpin(loop, loop.getCondition());
      return super.visitForLoop(loop, null);
    }
  }
}
