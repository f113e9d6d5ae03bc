package dev.fencelint.contracts;

import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.index.FileFacts;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.link.Contract;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The relaxed reads of {@code @Published} variables in one file, for a front end that cannot trace
 * handles and aliases itself.
 *
 * @param calls the library calls, and calls of other files' accessors, that make one
 * @param elements the array accesses, and the arrays of for-each loops, that make one
 * @param exempt the places where only the single writer reads, or the holder is not shared yet
 */
public record PublishedLoads(Set<Span> calls, Set<Span> elements, Set<Span> exempt) {
  public static final PublishedLoads NONE = new PublishedLoads(Set.of(), Set.of(), Set.of());

  public static PublishedLoads in(FileFacts file) {
    Set<Span> calls = new HashSet<>();
    Set<Span> elements = new HashSet<>();
    Map<Span, Boolean> exempt = new HashMap<>();
    for (MethodFacts method : file.methods()) {
      for (Site load : method.relaxedReads()) {
        if (load.access().yieldsValue() && load.variable().isDeclared(Contract.PUBLISHED)) {
          Frame frame = load.node().frame();
          boolean foreign = !frame.file().equals(method.graph().entry().frame().file());
          Span at = foreign ? load.visibleSpan() : load.node().span();
          if (load.access().via() != null || !at.equals(load.node().span())) {
            calls.add(at);
          } else if (load.access().target() instanceof ElementOf) {
            elements.add(at);
          }
          exempt.merge(
              at,
              hasOnlyTheseCallers(foreign ? load.visibleFrame() : frame) && isExempt(load),
              Boolean::logicalAnd);
        }
      }
    }
    exempt.values().removeIf(always -> !always);
    return new PublishedLoads(Set.copyOf(calls), Set.copyOf(elements), Set.copyOf(exempt.keySet()));
  }

  private static boolean hasOnlyTheseCallers(Frame frame) {
    Frame caller = frame.caller();
    return caller == null
        || frame.method().isInitializer()
        || (frame.method().is(Trait.PRIVATE) && hasOnlyTheseCallers(caller));
  }

  private static boolean isExempt(Site load) {
    return load.isPrivate()
        || (load.variable().isDeclared(Contract.SINGLE_WRITER)
            && load.siblings().stream()
                .anyMatch(node -> node.access().writes() && load.samePlace(node)));
  }
}
