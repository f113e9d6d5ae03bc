package types;

import dev.fencelint.annotations.Published;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Ordinary Java gets no error, even in a method that has an unacquired value. */
class Defaults<T extends Comparable<T>> {
  @Published Node head;

  <U> Object ordinary(T item, U other, List<? extends T> items, Object any, int[] numbers) throws Exception {
    if (head == null) {
      return null;
    }
    try (AutoCloseable resource = () -> {}) {
      resource.toString();
    } catch (IllegalStateException | java.io.IOException e) {
      throw new RuntimeException(e.getMessage(), e);
    } finally {
      item.hashCode();
    }
    T best = item;
    for (T each : items) {
      best = each.compareTo(best) > 0 ? each : best;
    }
    var copies = new ArrayList<>(items);
    copies.sort(Comparator.comparing(Object::toString));
    Map<String, List<T>> groups = copies.stream().collect(Collectors.groupingBy(each -> each.toString() + other));
    int total = 0;
    for (int number : numbers) {
      total += numbers[number]++;
    }
    if (any instanceof List<?> list && !list.isEmpty()) {
      return list.get(total).toString();
    }
    Function<U, U> same = value -> value;
    U result = switch (total) { case 0 -> other; default -> { yield same.apply(other); } };
    synchronized (this) {
      return new Object[] {best, groups, result, int.class, Defaults.this, super.toString()};
    }
  }
}
