package dev.fencelint.explorer.library;

import dev.fencelint.explorer.classes.Kind;
import dev.fencelint.explorer.memory.Memory;
import dev.fencelint.explorer.memory.Mode;
import dev.fencelint.explorer.memory.Order;
import dev.fencelint.explorer.memory.Update;
import java.util.Locale;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What one of the access methods of {@code VarHandle} or {@code Unsafe} does.
 *
 * @param update null for a load or a store
 * @param yieldsSuccess whether it returns a boolean, and not the value that it read
 */
record Access(Mode mode, @Nullable Update update, boolean yieldsSuccess) {
  static final String VERBS =
      "(getAndAdd|getAndSet|getAndBitwiseOr|getAndBitwiseAnd|getAndBitwiseXor|compareAndSet"
          + "|compareAndExchange|weakCompareAndSet|get|set|put)";
  static final String ORDERS = "(Volatile|Acquire|Release|Opaque|Plain|)";

  static Access of(String verb, String suffix) {
    Update update =
        switch (verb) {
          case "get", "set", "put" -> null;
          case "compareAndSet", "compareAndExchange" -> Update.CAS;
          case "weakCompareAndSet" -> Update.WEAK_CAS;
          default ->
              Update.valueOf(verb.replaceFirst("getAnd(Bitwise)?", "").toUpperCase(Locale.ROOT));
        };
    Order unnamed = update == null ? Order.PLAIN : Order.VOLATILE;
    Order order = suffix.isEmpty() ? unnamed : Order.valueOf(suffix.toUpperCase(Locale.ROOT));
    if (update == null) {
      Mode mode = verb.equals("get") ? new Mode(order, Order.NONE) : new Mode(Order.NONE, order);
      return new Access(mode, null, false);
    }
    // Either side of an update counts as at least opaque.
    Mode mode =
        new Mode(order.acquires() ? order : Order.OPAQUE, order.releases() ? order : Order.OPAQUE);
    return new Access(mode, update, update.compares() && !verb.equals("compareAndExchange"));
  }

  /** How many values follow the arguments that say where it goes. */
  int operands() {
    if (update == null) {
      return mode.writes() ? 1 : 0;
    }
    return update.compares() ? 2 : 1;
  }

  /** The operands are in the order of the arguments. Returns the method's result. */
  long perform(Memory memory, Place place, long first, long second, boolean swapsBytes) {
    Kind kind = place.kind();
    LongUnaryOperator swap =
        value ->
            swapsBytes
                ? kind.narrow(Long.reverseBytes(value) >> (Long.SIZE - Byte.SIZE * kind.bytes))
                : kind.narrow(value);
    Update change = update;
    if (change == null) {
      if (mode.reads()) {
        return swap.applyAsLong(place.load(memory, mode));
      }
      place.store(memory, mode, swap.applyAsLong(first));
      return 0;
    }
    long operand = change.compares() ? second : first;
    long old =
        memory.update(
            place.via(),
            place.object(),
            place.at(),
            kind,
            mode,
            change,
            swap.applyAsLong(first),
            value -> swap.applyAsLong(change.apply(kind, swap.applyAsLong(value), operand)));
    if (yieldsSuccess) {
      return memory.updated ? 1 : 0;
    }
    return swap.applyAsLong(old);
  }
}
