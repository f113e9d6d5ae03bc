package dev.fencelint.cli.mutate;

import static java.util.Comparator.comparing;

import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.Order;
import dev.fencelint.lower.AccessModes;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds in the access-mode table the methods that do the same job with less ordering. */
final class WeakerForms {
  private static final Pattern MODE_WORDS =
      Pattern.compile("^weak|^lazy|Plain|Opaque|Acquire|Release|Ordered|Volatile");

  private record Form(String name, int steps, AccessMode mode) {}

  private final AccessModes table;

  WeakerForms(AccessModes table) {
    this.table = table;
  }

  /** For each side of a load, store or CAS that is ordered, the nearest form in which it is not. */
  List<String> of(String owner, String method) {
    return form(owner, method).filter(form -> form.mode().kind() != AccessMode.Kind.RMW).stream()
        .flatMap(
            form ->
                Stream.of(
                    without(owner, form, AccessMode::read, AccessMode::write),
                    without(owner, form, AccessMode::write, AccessMode::read)))
        .flatMap(Optional::stream)
        .distinct()
        .toList();
  }

  private Optional<String> without(
      String owner,
      Form original,
      Function<AccessMode, Order> side,
      Function<AccessMode, Order> otherSide) {
    if (!isOrdered(side.apply(original.mode()))) {
      return Optional.empty();
    }
    boolean otherIsOrdered = isOrdered(otherSide.apply(original.mode()));
    return table.methods(owner).stream()
        .filter(name -> stem(name).equals(stem(original.name())))
        .flatMap(name -> form(owner, name).stream())
        .filter(form -> form.steps() == original.steps() && side.apply(form.mode()).isRelaxed())
        .max(
            comparing((Form form) -> isOrdered(otherSide.apply(form.mode())) == otherIsOrdered)
                .thenComparing(form -> side.apply(form.mode()))
                // Of two names for one mode, the one that spells it out.
                .thenComparing(form -> form.name().length()))
        .map(Form::name);
  }

  private Optional<Form> form(String owner, String method) {
    return table
        .operation(owner, method)
        .map(AccessModes.Operation::steps)
        .map(steps -> new Form(method, steps.size(), steps.get(steps.size() - 1)));
  }

  private static boolean isOrdered(Order order) {
    return order.acquires() || order.releases();
  }

  private static String stem(String method) {
    return MODE_WORDS.matcher(method).replaceAll("").toLowerCase(Locale.ROOT);
  }
}
