package dev.fencelint.lower;

import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.FenceKind;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Order;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Route;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The tables of what library methods do, read from the data files beside this class. */
final class Library {
  /** What the tables say of one method. */
  sealed interface Meaning {}

  /** One atomic access, or a load and then a store. */
  record Accesses(List<AccessMode> steps, Route route) implements Meaning {}

  record Fences(FenceKind kind) implements Meaning {}

  record Plays(Role role) implements Meaning {
    boolean isOfCollection() {
      return role.adds() || role == Role.RECEIVE || role == Role.KEEP || role == Role.FETCH;
    }
  }

  private static final Meaning NOTHING = new Plays(Role.NONE);

  /** In a row, it stands for every other public method, or for part of a class's name. */
  private static final String ANY = "*";

  private static final Pattern BRACES = Pattern.compile("\\{([^{}]*)}");

  /** By method name and then owner, since most names are in no row. */
  private final Map<String, Map<String, Meaning>> meanings = new HashMap<>();

  private final Map<String, Meaning> ofEveryMethod =
      meanings.computeIfAbsent(ANY, any -> new HashMap<>());

  /** The start and the end of each owner that stands for many classes. */
  private final Map<String, String[]> globs = new LinkedHashMap<>();

  Library() {
    Map<String, Route> routes = new HashMap<>();
    for (String[] row : rows("routes.tsv")) {
      expand(row[0]).forEach(owner -> routes.put(owner, constant(Route.class, row[1])));
    }
    for (String[] row : rows("access-modes.tsv")) {
      define(row, owner -> access(row, Objects.requireNonNull(routes.get(owner), owner)));
    }
    for (String[] row : rows("roles.tsv")) {
      define(row, owner -> new Plays(constant(Role.class, row[2])));
    }
  }

  /** The meaning of a method, when called on a receiver that has the given types, nearest first. */
  Meaning meaning(MethodRef method, Supplier<List<TypeRef>> receiverTypes) {
    Map<String, Meaning> byOwner = meanings.getOrDefault(method.name(), Map.of());
    // A user's subclass may add methods and overloads, which mean nothing.
    boolean isInherited =
        method.owner().isPlatform()
            && !method.is(Trait.STATIC)
            && !method.is(Trait.PRIVATE)
            && !method.isConstructor()
            && !method.owner().equals(TypeRef.OBJECT);
    if (byOwner.isEmpty() && !isInherited) {
      return NOTHING;
    }
    Meaning fallback = NOTHING;
    Meaning ofType = null;
    for (TypeRef type : receiverTypes.get()) {
      Meaning meaning = byOwner.isEmpty() ? null : lookUp(byOwner, type);
      if (meaning instanceof Plays plays && plays.isOfCollection() && plays.role().isOrdinary()) {
        fallback = isInherited && fallback.equals(NOTHING) ? meaning : fallback;
      } else if (meaning instanceof Plays
          || (meaning != null && type.sharesVendorWith(method.owner()))) {
        return meaning;
      }
      ofType = ofType == null && isInherited ? ofEveryMethod.get(type.name()) : ofType;
    }
    return ofType != null ? ofType : fallback;
  }

  private @Nullable Meaning lookUp(Map<String, Meaning> byOwner, TypeRef type) {
    Meaning exact = byOwner.get(type.name());
    if (exact == null && !type.isPlatform()) {
      for (String[] glob : globs.values()) {
        if (type.name().startsWith(glob[0])
            && type.name().endsWith(glob[1])
            && byOwner.containsKey(glob[0] + ANY + glob[1])) {
          return byOwner.get(glob[0] + ANY + glob[1]);
        }
      }
    }
    return exact;
  }

  /** How many of a call's last arguments are values rather than coordinates. */
  static int valueCount(Accesses accesses, int arguments) {
    return switch (accesses.route()) {
      case CELL -> arguments;
      case ELEMENT, BUFFER, UPDATER -> Math.max(0, arguments - 1);
      case UNSAFE, HANDLE ->
          switch (accesses.steps().get(0).kind()) {
            case LOAD -> 0;
            case STORE, RMW -> 1;
            case CAS, EXCHANGE -> 2;
          };
    };
  }

  private void define(String[] row, Function<String, Meaning> meaning) {
    List<String> methods = expand(row[1]);
    for (String owner : owners(row[0])) {
      Meaning step = meaning.apply(owner);
      if (owner.contains(ANY)) {
        globs.put(owner, owner.split("\\*", -1));
      }
      for (String method : methods) {
        meanings.computeIfAbsent(method, m -> new HashMap<>()).merge(owner, step, Library::inTurn);
      }
    }
  }

  private static List<String> owners(String cell) {
    List<String> owners = new ArrayList<>();
    for (String pattern : cell.split(" ", -1)) {
      owners.addAll(expand(pattern));
    }
    return owners;
  }

  private static Meaning inTurn(Meaning first, Meaning second) {
    Accesses load = (Accesses) first;
    return new Accesses(
        List.of(load.steps().get(0), ((Accesses) second).steps().get(0)), load.route());
  }

  private static Meaning access(String[] row, Route route) {
    if (row[2].endsWith("_fence")) {
      return new Fences(constant(FenceKind.class, row[2].replace("_fence", "")));
    }
    AccessMode.Kind kind = constant(AccessMode.Kind.class, row[2]);
    return new Accesses(
        List.of(new AccessMode(kind, order(row[3]), order(row[4]), row[5].equals("yes"))), route);
  }

  private static Order order(String cell) {
    return cell.equals("-") ? Order.NONE : constant(Order.class, cell);
  }

  private static <E extends Enum<E>> E constant(Class<E> type, String cell) {
    return Enum.valueOf(type, cell.toUpperCase(Locale.ROOT));
  }

  static List<String> expand(String pattern) {
    Matcher braces = BRACES.matcher(pattern);
    if (!braces.find()) {
      return List.of(pattern);
    }
    List<String> names = new ArrayList<>();
    for (String choice : braces.group(1).split(",", -1)) {
      names.addAll(
          expand(pattern.substring(0, braces.start()) + choice + pattern.substring(braces.end())));
    }
    return names;
  }

  static List<String[]> rows(String file) {
    try (InputStream in = Objects.requireNonNull(Library.class.getResourceAsStream(file), file)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"))
          .map(line -> line.split("\t", -1))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
