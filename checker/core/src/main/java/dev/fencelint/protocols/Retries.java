package dev.fencelint.protocols;

import dev.fencelint.facts.Site;
import dev.fencelint.facts.SpinLocks;
import dev.fencelint.flow.Provenance;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Branch;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Result;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells what a method makes of a weak CAS that fails. */
public final class Retries {
  private final AccessIndex index;

  public Retries(AccessIndex index) {
    this.index = index;
  }

  /** The way on which the CAS has failed, if no path from there looks at the variable again. */
  public Optional<Node> finalFailure(Site cas) {
    return cas.failures().stream()
        .filter(
            failure ->
                cas.paths()
                    .find(failure, node -> triesAgain(cas, failure, node), node -> false)
                    .isEmpty())
        .findFirst();
  }

  /** Whether every path from a node ends in an exception. */
  public static boolean onlyThrows(Site site) {
    return site.paths().find(site.node(), Node::isExit, node -> false).isEmpty();
  }

  /**
   * Whether the CAS claims a state or an object that the method names. One that steps from whatever
   * it has just read, or that tries a lock, has to allow for failure anyway.
   */
  public static boolean isClaim(Site cas) {
    boolean steps =
        Provenance.inputs(cas.access().expected()).stream()
            .anyMatch(input -> input instanceof Result read && cas.sameVariable(read.node()));
    return !steps
        && !cas.isBareAccessor()
        && !isPassedOn(cas)
        && cas.method().spinLocks().takenOn(cas).isEmpty();
  }

  /** Whether the result is dropped, though nothing else advances the variable and it is no hint. */
  public boolean isOnlyAdvance(Site cas) {
    SpinLocks locks = cas.method().spinLocks();
    if (isDropped(cas) && locks.frees(cas)) {
      return index.writers(cas.variable()).filter(locks::frees).allMatch(Retries::isDropped);
    }
    return isDropped(cas)
        && (!AccessIndex.isOpen(cas.variable())
            || (cas.access().expected() instanceof Constant
                && cas.access().stored() instanceof Constant
                && index.readers(cas.variable()).anyMatch(load -> load.access().isLoad())))
        && index
            .writers(cas.variable())
            .allMatch(other -> isDropped(other) || leavesOtherState(other, cas))
        && index.readers(cas.variable()).noneMatch(Retries::startsSearch);
  }

  private static boolean isDropped(Site cas) {
    Value result = cas.node().result();
    return cas.access().mode().weak()
        && !cas.graph().reaches(cas.node(), cas.node())
        && cas.graph().nodes().stream()
            .flatMap(node -> node.event().operands().stream())
            .noneMatch(value -> Provenance.inputs(value).contains(result));
  }

  /** Whether a loaded value says where a loop begins to look. */
  private static boolean startsSearch(Site load) {
    return load.method().accesses().stream()
        .filter(node -> load.graph().reaches(node, node) && !load.sameVariable(node))
        .flatMap(node -> Stream.of(node.access().target().holder(), node.access().target().index()))
        .anyMatch(place -> Provenance.inputs(place).contains(load.node().result()));
  }

  /** A call that is out of view may be the fallback. */
  private static boolean triesAgain(Site cas, Node failure, Node node) {
    return (cas.sameVariable(node) && !takesWinner(cas.at(node)))
        || (cas.graph().dominates(failure, node)
            && (node.event() instanceof Access access
                ? access.isUpdate()
                : cas.method().takesLock(node)
                    || (node.event() instanceof Call call
                        && !call.method().owner().isPlatform()
                        && !call.method().isConstructor())));
  }

  /** Whether a load fetches the winner's value and takes it on trust that there is one. */
  private static boolean takesWinner(Site load) {
    Value loaded = load.node().result();
    return load.access().isLoad()
        && !load.access().type().isPrimitive()
        && load.graph().nodes().stream()
            .noneMatch(
                node ->
                    node.event() instanceof Branch test
                        && Provenance.inputs(test.condition()).contains(loaded));
  }

  /** Whether the caller names the expected value and gets the outcome, and so does the retrying. */
  private static boolean isPassedOn(Site cas) {
    Value expected = cas.access().expected();
    return !(expected instanceof Constant || expected instanceof FinalField)
        && cas.method().method().result().equals(TypeRef.BOOLEAN)
        && cas.graph()
            .after(cas.node(), node -> true)
            .noneMatch(
                node ->
                    node.event() instanceof Call call
                        ? !call.role().isPure()
                        : node.event() instanceof Access access && !access.isFinal());
  }

  private static boolean leavesOtherState(Site other, Site cas) {
    Value state = cas.access().expected();
    Value otherState = other.access().expected();
    return other.access().isCas()
        && !state.equals(otherState)
        && Stream.of(state, otherState)
            .allMatch(
                value ->
                    value instanceof Constant
                        || (value instanceof FinalField named && named.field().is(Trait.STATIC)));
  }
}
