package benign;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/** The witness has no state but final fields. */
public class ImmutableWitness {
  private final AtomicReference<List<String>> names = new AtomicReference<>();

  public List<String> names(String a) {
    List<String> mine = List.of(a);
    List<String> w = names.compareAndExchangeRelease(null, mine);
    return w == null ? mine : w;
  }
}
