package dev.fencelint.rewrite;

import com.sun.source.tree.Tree;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.rewrite.Effect.Kind;
import dev.fencelint.rewrite.Effect.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.element.Element;

/** Whether the source bears out that the value of one load can stand for later ones. */
final class Merging {
  private final SourceText source;
  private final Effects effects;
  private final Places places;
  private final LoadTree first;
  private final Optional<FieldRef> field;
  private final List<Effect> loading;

  /** Takes the field that is loaded, if the variable is one. */
  Merging(Workbench bench, LoadTree first, Optional<FieldRef> field) {
    this.source = bench.source();
    this.effects = bench.effects();
    this.places = new Places(source, bench.callables());
    this.first = first;
    this.field = field;
    loading = effects.within(first.shown());
  }

  /** Whether a later load is of the same thing, follows the first, and does nothing of its own. */
  boolean repeatsFirst(LoadTree later) {
    List<Effect> again = effects.within(later.shown());
    return places.areSame(first, later, field)
        && new Stretch(source, first.shown(), later.shown()).isDirect()
        && loading.stream().allMatch(this::onlyReads)
        && again.stream().allMatch(it -> onlyReads(it) && !initializesMore(it));
  }

  /** The trees between the two loads that may change what the later one gives. */
  List<Tree> disturbances(LoadTree later) {
    List<Effect> inputs = new ArrayList<>(loading);
    inputs.addAll(effects.within(later.shown()));
    return new Stretch(source, first.shown(), later.shown())
        .effects(effects).stream()
            .filter(
                it ->
                    it.is(Kind.RUNS_UNSEEN)
                        || initializesMore(it)
                        || (it.is(Kind.WRITES) && changes(it, inputs)))
            .map(Effect::at)
            .toList();
  }

  /** Whether nothing but the variable itself can change what a load gives. */
  boolean hasFixedHolder(LoadTree load) {
    List<Effect> all = effects.within(load.bare());
    return all.stream().noneMatch(it -> it.is(Kind.RUNS_UNSEEN))
        && all.stream().filter(Effect::touchesHeap).count() == 1;
  }

  boolean mayThrow(LoadTree load) {
    return effects.within(load.bare()).stream().anyMatch(it -> it.is(Kind.THROWS));
  }

  /** The engine has seen the body of an accessor in another file, and found it idle. */
  private boolean onlyReads(Effect effect) {
    Element method = effect.subject();
    return effect.is(Kind.RUNS_UNSEEN)
        ? method != null
            && !Callables.isOverridable(method)
            && source.declarationOf(method).isEmpty()
        : !effect.is(Kind.WRITES);
  }

  private boolean initializesMore(Effect effect) {
    return effect.is(Kind.INITIALIZES)
        && loading.stream()
            .noneMatch(
                it -> it.is(Kind.INITIALIZES) && Objects.equals(it.subject(), effect.subject()));
  }

  private boolean changes(Effect write, List<Effect> inputs) {
    return inputs.stream()
        .anyMatch(
            input ->
                input.is(Kind.RUNS_UNSEEN)
                    ? write.touchesHeap()
                    : input.is(Kind.READS) && input.mayAlias(write) && !missesHandle(write, input));
  }

  /** A write by name misses the field that the load's only handle stands for, if it is another. */
  private boolean missesHandle(Effect write, Effect read) {
    Element written = write.subject();
    return read.memory() == Memory.HANDLE
        && write.memory() != Memory.HANDLE
        && loading.stream().filter(it -> it.memory() == Memory.HANDLE).count() <= 1
        && field
            .filter(it -> written == null || !written.getSimpleName().contentEquals(it.name()))
            .isPresent();
  }
}
