package closures;

import java.util.concurrent.CompletableFuture;

/** No stage leaves the thread that completes the future, which may be the caller's. */
public final class GivenFuture {
  private int phase;

  public void advance(CompletableFuture<String> reply) {
    CompletableFuture<Integer> length = reply.thenApply(String::trim).thenApply(String::length);
    length.whenComplete((size, failure) -> phase = failure == null ? 1 : 2);
  }

  public boolean hasFailed() {
    return phase == 2;
  }
}
