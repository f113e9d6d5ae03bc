package dev.fencelint.repair;

import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.FenceKind;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.report.Fix.Edit;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Edits to the file that is being checked. Each method gives nothing if its place is in another
 * file, or if no safe edit exists.
 */
public interface Rewriter {
  /** The innermost statement around a span that can have another put before it. */
  Optional<Span> statementAround(Span at);

  List<Edit> fenceBefore(Span statement, FenceKind kind);

  /** Only for a statement that cannot jump, so that the fence always runs. */
  List<Edit> fenceAfter(Span statement, FenceKind kind);

  /** Whether the file calls a method of {@code VarHandle}, so that a fence is in its style. */
  boolean usesVarHandle();

  /** The access methods of a call's receiver that could stand in the call, by name. */
  Map<String, AccessMode> alternatives(Span call);

  /** Only to a method of the same class, with the same parameters and result. */
  List<Edit> rename(Span call, String method);

  List<Edit> declareVolatile(FieldRef field);

  /** Whether no code but this file's can write a field, or the array or atomic that it holds. */
  boolean isConfined(FieldRef field, boolean contents);

  /** Removes a statement that is a call alone, if the other call is the statement next to it. */
  List<Edit> remove(Span call, Span neighbour);

  /** Moves an assignment to before the statement of its block that holds the other span. */
  List<Edit> moveBefore(Span assignment, Span other);

  List<Edit> loadOnce(Loads loads);

  /**
   * Loads of one place in one method, which are to share the first one's value.
   *
   * @param field the variable, if it is a field
   * @param later in program order
   * @param disturbances what may write the place in between, after which it must be loaded again
   * @param type the type of the variable
   * @param staysSet whether no code can undo the test, so that loading again after a disturbance is
   *     no race of its own
   */
  record Loads(
      String variable,
      Optional<FieldRef> field,
      TypeRef type,
      Load first,
      List<Load> later,
      List<Span> disturbances,
      boolean staysSet) {}

  /**
   * One load.
   *
   * @param shown the access, or the call of the accessor that makes it
   * @param yieldsValue whether {@code shown} has the value, and not the result of a test of it
   * @param strength higher for a stronger mode
   */
  record Load(Span access, Span shown, boolean yieldsValue, int strength) {}
}
