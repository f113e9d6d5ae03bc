package dev.fencelint.explorer.search;

import dev.fencelint.explorer.classes.Insn;
import dev.fencelint.explorer.memory.Actor;
import dev.fencelint.explorer.memory.Mode;
import dev.fencelint.explorer.memory.Order;
import dev.fencelint.explorer.memory.Orderings;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * One access or fence of the user's code, with a weaker mode than it was written with.
 *
 * @param isLastResort whether it need not be tried once the one before it has failed
 */
public record Weakening(Insn site, boolean isFence, Mode written, Mode weaker, boolean isLastResort)
    implements Orderings {

  /** Changes nothing, and notes each ordering that a run meets. */
  public static final class Census implements Orderings {
    private record Ordering(Insn site, Mode mode, boolean isFence) {}

    private final Set<Ordering> seen = new LinkedHashSet<>();

    @Override
    public Mode apply(Actor actor, Mode mode, boolean isFence) {
      Insn site = actor.site();
      if (site.isUsers()) {
        seen.add(new Ordering(site, mode, isFence));
      }
      return mode;
    }

    /** By class and line. */
    public List<Weakening> weakenings() {
      return seen.stream()
          .sorted(
              Comparator.comparing(
                      (Ordering o) -> o.site.method.owner.name.replaceFirst("\\$.*", ""))
                  .thenComparingInt(o -> o.site.line))
          .flatMap(o -> of(o.site, o.mode, o.isFence).stream())
          .toList();
    }
  }

  private static List<Weakening> of(Insn site, Mode mode, boolean isFence) {
    boolean isUpdate = !isFence && mode.reads() && mode.writes();
    List<Mode> weaker =
        isFence ? List.of(new Mode(Order.NONE, Order.NONE)) : weaker(mode, isUpdate);
    return IntStream.range(0, weaker.size())
        .mapToObj(i -> new Weakening(site, isFence, mode, weaker.get(i), i > 0 && !isUpdate))
        .toList();
  }

  private static List<Mode> weaker(Mode mode, boolean isUpdate) {
    List<Mode> ladder = mode.ladder();
    int rung = ladder.indexOf(mode);
    if (isUpdate) {
      return mode.isVolatile() ? ladder.subList(1, rung) : ladder.subList(0, Math.min(rung, 1));
    }
    return mode.isVolatile()
        ? List.of(ladder.get(rung - 1), ladder.get(rung - 2))
        : List.of(ladder.get(rung - 1));
  }

  @Override
  public Mode apply(Actor actor, Mode mode, boolean fence) {
    return fence == isFence && mode.equals(written) && actor.site() == site ? weaker : mode;
  }

  /** Such as {@code acquire load -> opaque}. */
  public String change() {
    return isFence
        ? written.fenceName() + " -> nothing"
        : written.word() + " " + written.noun() + " -> " + weaker.word();
  }
}
