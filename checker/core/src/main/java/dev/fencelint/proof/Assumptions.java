package dev.fencelint.proof;

import static java.util.stream.Collectors.joining;

import dev.fencelint.facts.Site;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Order;
import dev.fencelint.ir.Span;
import dev.fencelint.proof.Step.MemoryAccess;
import dev.fencelint.protocols.Scenario.Act;
import dev.fencelint.protocols.Scenario.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Says where a litmus test has more, or other, than the source shows. */
final class Assumptions {
  private final Names names;

  private Assumptions(Names names) {
    this.names = names;
  }

  static List<String> of(Pattern pattern) {
    Assumptions assumptions = new Assumptions(new Names(pattern.scenario()));
    List<String> clauses = new ArrayList<>();
    for (int thread = 0; thread < pattern.threads().size(); thread++) {
      List<MemoryAccess> touches =
          pattern.threads().get(thread).stream()
              .filter(MemoryAccess.class::isInstance)
              .map(MemoryAccess.class::cast)
              .toList();
      if (pattern.scenario().threads().get(thread).isUnseen()) {
        clauses.add(
            "thread %d, which is not in view, makes %s"
                .formatted(
                    thread, touches.stream().map(assumptions::access).collect(joining(", then "))));
      } else {
        touches.forEach(touch -> assumptions.about(touch).ifPresent(clauses::add));
      }
    }
    if (pattern.scenario().actions().anyMatch(action -> action.act() == Act.UNSETS)) {
      clauses.add("1 stands for a value that passes the test, and 2 for one that fails it");
    }
    return clauses.stream().distinct().toList();
  }

  private Optional<String> about(MemoryAccess touch) {
    Action action = touch.action();
    if (action.access().isEmpty()) {
      return Optional.of(actor(action) + " makes " + access(touch));
    }
    String name = names.of(action.part());
    return Names.inSource(action)
        .filter(written -> !written.equals(name))
        .map(
            written ->
                name.replaceFirst("\\d$", "").equals(written)
                    ? "'%s' is another element or instance of '%s'".formatted(name, written)
                    : "'%s' stands for '%s' at %s"
                        .formatted(name, written, place(action.access().orElseThrow())));
  }

  private static String actor(Action action) {
    if (action.site().isEmpty()) {
      return "code that is not in view";
    }
    Site site = action.site().get();
    if (Trials.isCaller(site)) {
      return "a caller of " + site.method().method().title();
    }
    return (site.node().event() instanceof Call ? "the call at " : "the code at ") + place(site);
  }

  private String access(MemoryAccess touch) {
    boolean writes = touch.action().act().writes();
    Order order = writes ? touch.mode().write() : touch.mode().read();
    String kind =
        switch (order) {
          case ACQUIRE -> "an acquiring";
          case RELEASE -> "a releasing";
          case OPAQUE -> "an opaque";
          default -> "a " + order.word();
        };
    return kind + (writes ? " write of '" : " read of '") + names.of(touch.action().part()) + "'";
  }

  private static String place(Site site) {
    Span span = site.visibleSpan();
    return span.fileName() + ":" + span.line();
  }
}
