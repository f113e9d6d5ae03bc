package dev.fencelint.repair;

import dev.fencelint.analysis.Site;
import dev.fencelint.analysis.View;
import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.AtomicCall;
import dev.fencelint.ir.FieldRef;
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

  private final View view;
  private final Rewriter rewriter;

  Modes(View view, Rewriter rewriter) {
    this.view = view;
    this.rewriter = rewriter;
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

  Stream<Repair> stronger(Site site, Predicate<AccessMode> wanted) {
    AtomicCall via = site.access().via();
    if (via == null || !supportsAtomicModes(site)) {
      return Stream.empty();
    }
    AccessMode present = site.access().mode();
    Span call = site.node().span();
    return rewriter.alternatives(call).entrySet().stream()
        .filter(method -> stem(method.getKey()).equals(stem(via.method())))
        .filter(method -> exceeds(method.getValue(), present) && wanted.test(method.getValue()))
        .sorted(CHEAPEST_FIRST)
        .flatMap(
            method ->
                Repair.of(
                    "use %s in place of %s on line %d"
                        .formatted(method.getKey(), via.method(), call.line()),
                    rewriter.rename(call, method.getKey()),
                    pattern ->
                        pattern.withMode(
                            other -> other.node().span().equals(call), mode -> method.getValue())));
  }

  /** A volatile declaration changes the accesses that name the field, and no others. */
  Stream<Repair> declareVolatile(Site site) {
    return namedField(site).stream()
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

  private static Optional<FieldRef> namedField(Site site) {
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
        || view.sites(site.variable()).stream().anyMatch(other -> !other.access().isPlain());
  }

  private static boolean exceeds(AccessMode mode, AccessMode present) {
    return !mode.equals(present)
        && mode.kind() == present.kind()
        && strength(mode.read()) >= strength(present.read())
        && strength(mode.write()) >= strength(present.write());
  }

  /** A method's name without its mode. */
  private static String stem(String method) {
    return method
        .toLowerCase(Locale.ROOT)
        .replaceAll("plain|opaque|acquire|release|ordered|volatile|weak|lazy", "");
  }
}
