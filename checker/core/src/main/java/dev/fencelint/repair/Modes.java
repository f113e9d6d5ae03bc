package dev.fencelint.repair;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.facts.Site;
import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.AtomicCall;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.Order;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Target.FieldOf;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The repairs that give an access a stronger mode. */
final class Modes {
  private static final Comparator<Map.Entry<String, AccessMode>> CHEAPEST_FIRST =
      Comparator.comparing(
              (Map.Entry<String, AccessMode> method) ->
                  strength(method.getValue().read()) + strength(method.getValue().write()))
          // Of two names for one mode, lazySet and putOrdered are the older.
          .thenComparing(method -> method.getKey().matches("lazySet|.*Ordered.*"))
          .thenComparing(Map.Entry::getKey);

  private final FileAnalysis analysis;
  private final Rewriter rewriter;
  private final Resets resets;

  Modes(FileAnalysis analysis, Rewriter rewriter) {
    this.analysis = analysis;
    this.rewriter = rewriter;
    resets = new Resets(analysis, rewriter);
  }

  static int strength(Order order) {
    return switch (order) {
      case NONE, PLAIN -> 0;
      case OPAQUE -> 1;
      case ACQUIRE, RELEASE -> 2;
      case VOLATILE -> 3;
    };
  }

  /** The same operation in each stronger mode that is as weak or strong a CAS, cheapest first. */
  Stream<Repair> stronger(Site site) {
    return stronger(site, mode -> mode.weak() == site.access().mode().weak());
  }

  Stream<Repair> sibling(Site site) {
    return sibling(site, mode -> mode.weak() == site.access().mode().weak());
  }

  Stream<Repair> stronger(Site site, Predicate<AccessMode> wanted) {
    AtomicCall via = site.access().via();
    Span call = site.node().span();
    if (via == null
        || !supportsAtomicModes(site)
        || resets.wouldHideRace(site, other -> other.node().span().equals(call))) {
      return Stream.empty();
    }
    AccessMode present = site.access().mode();
    return rewriter.alternatives(call).entrySet().stream()
        .filter(method -> stem(method.getKey()).equals(stem(via.method())))
        .filter(method -> exceeds(method.getValue(), present) && wanted.test(method.getValue()))
        .sorted(CHEAPEST_FIRST)
        .flatMap(
            method ->
                renamed(call, via.method(), method, other -> other.node().span().equals(call)));
  }

  /**
   * For an access inside an accessor, a call of another accessor of its class that does the same in
   * a stronger mode, cheapest first.
   */
  Stream<Repair> sibling(Site site, Predicate<AccessMode> wanted) {
    Frame accessor = site.node().frame();
    Span call = accessor.call();
    Predicate<Site> throughCall =
        other ->
            other.node().frame().call().equals(call)
                && other.node().span().equals(site.node().span());
    if (accessor.depth() == 0 || resets.wouldHideRace(site, throughCall)) {
      return Stream.empty();
    }
    return new Accessors(analysis)
        .siblingsOf(accessor.method()).entrySet().stream()
            .filter(
                it -> exceeds(it.getValue(), site.access().mode()) && wanted.test(it.getValue()))
            .sorted(CHEAPEST_FIRST)
            .flatMap(method -> renamed(call, accessor.method().name(), method, throughCall));
  }

  private Stream<Repair> renamed(
      Span call, String present, Map.Entry<String, AccessMode> method, Predicate<Site> changed) {
    return Repair.of(
        "use %s in place of %s on line %d".formatted(method.getKey(), present, call.line()),
        rewriter.rename(call, method.getKey()),
        pattern -> pattern.withMode(changed, mode -> method.getValue()));
  }

  /** A sibling accessor or a stronger mode, whichever there is. */
  Stream<Repair> atLeast(Site site, Predicate<AccessMode> wanted) {
    return Stream.concat(sibling(site, wanted), stronger(site, wanted));
  }

  /** A volatile declaration changes the accesses that name the field, and no others. */
  Stream<Repair> declareVolatile(Site site) {
    return namedField(site).stream()
        .filter(any -> !resets.wouldHideRace(site, other -> namedField(other).isPresent()))
        .flatMap(
            field ->
                Repair.of(
                    "declare '" + field.name() + "' volatile",
                    rewriter.declareVolatile(field),
                    pattern ->
                        pattern.withMode(
                            other -> namedField(other).equals(Optional.of(field)),
                            mode ->
                                mode.kind() == AccessMode.Kind.LOAD
                                    ? AccessMode.load(Order.VOLATILE)
                                    : AccessMode.store(Order.VOLATILE))));
  }

  static Optional<FieldRef> namedField(Site site) {
    Access access = site.access();
    return access.via() == null && access.target() instanceof FieldOf of
        ? Optional.of(of.field())
        : Optional.empty();
  }

  /** A view of bytes may be unaligned, and then throws in every mode but the plain one. */
  private boolean supportsAtomicModes(Site site) {
    Access access = site.access();
    return !access.isPlain()
        || !access.type().isPrimitive()
        || !(access.target() instanceof ElementOf)
        || analysis.index().sites(site.variable()).stream()
            .anyMatch(other -> !other.access().isPlain());
  }

  private static boolean exceeds(AccessMode mode, AccessMode present) {
    return !mode.equals(present)
        && mode.kind() == present.kind()
        && strength(mode.read()) >= strength(present.read())
        && strength(mode.write()) >= strength(present.write());
  }

  /** A method's name without its mode. */
  static String stem(String method) {
    return method
        .toLowerCase(Locale.ROOT)
        .replaceAll("plain|opaque|acquire|release|ordered|volatile|weak|lazy", "");
  }
}
