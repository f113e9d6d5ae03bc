package dev.fencelint.protocols;

import dev.fencelint.facts.Site;
import dev.fencelint.flow.Fact;
import dev.fencelint.flow.Graph;
import dev.fencelint.flow.Provenance;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event.Branch;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Operator;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Operation;
import dev.fencelint.ir.Value.Parameter;
import dev.fencelint.ir.Value.Phi;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.protocols.Reloads.Reload;
import dev.fencelint.threads.Callers;
import dev.fencelint.threads.Guards;
import dev.fencelint.threads.Threads;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the stores that can come between two loads, and tells whether they undo the test of the
 * first.
 */
public final class Resetters {
  private static final int MANY_METHODS = 12;

  private final AccessIndex index;
  private final Threads threads;
  private final Guards guards;
  private final Callers callers;

  public Resetters(AccessIndex index, Threads threads, Guards guards, Callers callers) {
    this.callers = callers;
    this.index = index;
    this.threads = threads;
    this.guards = guards;
  }

  /** A store that would fail the test. */
  public Optional<Site> unsetter(Reload reload) {
    return threads
        .writersAgainst(reload.tested())
        .filter(store -> undoes(store, reload))
        .findFirst();
  }

  /**
   * The stores by which another method undoes the test, and not just on its way to setting the
   * variable.
   */
  public Stream<Site> of(Reload reload) {
    MethodRef reader = reload.tested().visibleFrame().around(reload.used().visibleFrame()).method();
    return threads
        .writersAgainst(reload.tested())
        .filter(
            store ->
                !runsIn(store, reader)
                    && !store.method().equals(reload.tested().method())
                    && !callers.areOnlyTests(store)
                    && !recycles(store)
                    && !isRunFirstBy(reload.tested(), store)
                    && !isCallbacksAnswer(store, reload.tested())
                    && !threads.mayBeOnCheckedThread(store, reload.tested())
                    && !isOfOtherHeir(store, reload.tested()))
        .filter(
            store ->
                (choosesToUndo(store, reload)
                        || (shrinks(store, reload) && !guards.isLazyStore(store)))
                    && !isSetAgain(store, reload)
                    && !callers.areSettingUp(store)
                    && !callers.mayLockBoth(store, reload.tested()));
  }

  /** What the reader has just called to set the variable up is no reset of it. */
  private static boolean isRunFirstBy(Site load, Site store) {
    MethodRef resetter = store.visibleFrame().method();
    return load.graph()
        .before(load.node())
        .anyMatch(
            node ->
                node.frame().method().equals(resetter)
                    || (node.event() instanceof Call call && call.method().equals(resetter)));
  }

  /** A cell that a method makes for itself takes the answer of a callback, which has returned. */
  private boolean isCallbacksAnswer(Site store, Site load) {
    return load.root() instanceof Result cell
        && cell.node().event() instanceof New
        && !threads.areOnDifferentRoots(store, load);
  }

  /**
   * A method that holds no lock has its object to itself if it writes a plain field too, or resets
   * many.
   */
  private static boolean recycles(Site store) {
    Frame frame = store.visibleFrame();
    List<Site> others =
        store.method().accessesThrough(store.access().target().holder()).stream()
            .map(store::at)
            .filter(
                other ->
                    other.access().isStore()
                        && !other.isLocked()
                        && !store.sameVariable(other.node())
                        && other.visibleFrame().equals(frame))
            .toList();
    return store.isAtomic()
        && !store.isLocked()
        && store.access().via() == null
        && (others.stream().anyMatch(other -> !other.isAtomic())
            || others.stream()
                    .filter(other -> other.access().stored() instanceof Constant)
                    .map(Site::variable)
                    .distinct()
                    .count()
                > 2);
  }

  /**
   * What a subclass in another file does to an inherited field is for that subclass to keep safe.
   */
  private boolean isOfOtherHeir(Site store, Site load) {
    return !store.method().file().equals(load.method().file())
        && store.root().equals(Value.THIS)
        && store
            .variable()
            .field()
            .filter(
                field ->
                    index
                            .linker()
                            .program()
                            .unit(field.owner())
                            .filter(home -> !home.types().contains(store.method().method().owner()))
                            .isPresent()
                        && index
                            .linker()
                            .program()
                            .isSubtype(store.method().method().owner(), field.owner()))
            .isPresent();
  }

  /**
   * Whether the variable looks like the working state of whichever thread drives its object: the
   * reader resets it too, or several methods do, and none of them runs on a thread that is in view.
   */
  public boolean isWorkingState(Reload reload) {
    Site tested = reload.tested();
    List<Site> resets =
        index.writers(tested.variable()).filter(store -> undoes(store, reload)).toList();
    return resets.stream().noneMatch(store -> threads.areOnDifferentRoots(store, tested))
        && (resets.stream().anyMatch(store -> store.method().equals(tested.method()))
            || resets.stream().map(store -> store.visibleFrame().method()).distinct().count() > 2);
  }

  /**
   * Whether the code that resets the variable is all in view, takes no lock to do so, and shows no
   * second thread on the way to either access.
   */
  public boolean showsNoThreads(Reload reload) {
    return of(reload)
            .allMatch(
                store ->
                    !store.isLocked()
                        && callers.areDrivenInView(store)
                        && !callers.includeTask(store))
        && !reload.tested().isLocked()
        && !callers.includeTask(reload.tested());
  }

  /**
   * Whether the reader makes the object on demand, and it is reset only by methods that dispose of
   * it.
   */
  public boolean isLazyUntilClosed(Reload reload) {
    return guards.lazyStore(reload.tested()).isPresent()
        && of(reload)
            .allMatch(
                store ->
                    store.siblings().stream()
                        .anyMatch(load -> load.reads() && UntestedUses.canFail(store.at(load))));
  }

  private static boolean runsIn(Site site, MethodRef method) {
    for (Frame frame = site.node().frame(); frame != null; frame = frame.caller()) {
      if (frame.method().equals(method)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isSetAgain(Site store, Reload reload) {
    return store.siblings().stream()
        .anyMatch(
            node ->
                node.writes()
                    && store.graph().precedes(store.node(), node)
                    && !undoes(store.at(node), reload));
  }

  /**
   * Whether the test is of an array's length, and a store may put a shorter array in its place. One
   * that has looked at the old array, and takes nothing from its length, is taken to grow it.
   */
  private static boolean shrinks(Site store, Reload reload) {
    Value stored = store.access().stored();
    Graph graph = store.graph();
    return Fact.at(reload.way())
            .test()
            .mentions(new FinalField(reload.tested().node().result(), FieldRef.LENGTH))
        && (stored instanceof FinalField
            || stored.equals(Value.NULL)
            || (!(stored instanceof Parameter)
                && graph
                    .before(store.node())
                    .noneMatch(node -> node.reads() && store.sameVariable(node)))
            || graph
                .before(store.node())
                .flatMap(node -> node.event().operands().stream())
                .anyMatch(operand -> operand.mentions(part -> isBelowLength(part, store))));
  }

  private static boolean isBelowLength(Value value, Site store) {
    return value instanceof Operation less
        && less.operator() == Operator.SUBTRACT
        && less.left() instanceof FinalField length
        && length.field().equals(FieldRef.LENGTH)
        && length.holder() instanceof Result old
        && store.sameVariable(old.node());
  }

  /** Whether every store passes the test, so that only incoherence can make the loads disagree. */
  public boolean staysPassed(Reload reload) {
    Value loaded = reload.tested().node().result();
    Fact fact = Fact.at(reload.way());
    return threads.isSetOnce(reload.tested())
        || threads
            .writersAgainst(reload.tested())
            .allMatch(
                store ->
                    guards.isLazyStore(store)
                        || Provenance.origins(store.access().stored()).stream()
                            .allMatch(value -> fact.given(loaded, value).orElse(false)));
  }

  /** A store whose null only passes on another null, or a failure, is a setter. */
  private static boolean choosesToUndo(Site store, Reload reload) {
    return undoes(store, reload)
        && (!(store.access().stored() instanceof Phi phi)
            || (store.graph().dominator(phi.merge()).event() instanceof Branch choice
                && !choice.condition().mentions(Value.NULL)
                && !choice.condition().mentions(Value.UNKNOWN)));
  }

  private static boolean undoes(Site store, Reload reload) {
    Value loaded = reload.tested().node().result();
    Fact fact = Fact.at(reload.way());
    return Provenance.origins(store.access().stored()).stream()
        .anyMatch(value -> !fact.given(loaded, value).orElse(true) && getsPastTests(value, store));
  }

  /** Whether one of the values that merge into the stored one passes the tests before the store. */
  private static boolean getsPastTests(Value origin, Site store) {
    Value stored = store.access().stored();
    return stored.equals(origin)
        || store
            .graph()
            .guards(store.node())
            .allMatch(way -> Fact.at(way).given(stored, origin).orElse(true));
  }

  /** A store whose value could pass the test. */
  public Optional<Site> setter(Reload reload) {
    Value loaded = reload.tested().node().result();
    return threads
        .writersAgainst(reload.tested())
        .filter(store -> Fact.at(reload.way()).given(loaded, store.access().stored()).orElse(true))
        .findFirst();
  }

  /**
   * Whether so many methods read a variable with no lock that its class cannot be meant for several
   * threads.
   */
  public boolean isUsedFreely(Site load) {
    return areInManyMethods(index.readers(load.variable()).filter(other -> !other.isLocked()));
  }

  public static boolean areInManyMethods(Stream<Site> sites) {
    return sites
        .map(site -> site.visibleFrame().method())
        .distinct()
        .skip(MANY_METHODS)
        .findAny()
        .isPresent();
  }
}
