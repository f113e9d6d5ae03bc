package dev.fencelint.facts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.Sources;
import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.flow.Barrier;
import dev.fencelint.ir.FenceKind;
import dev.fencelint.model.LitmusTest;
import dev.fencelint.model.Model;
import dev.fencelint.model.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * What {@link Ordering} calls ordered is what the model forbids to go wrong, but for its named
 * leniencies.
 */
final class OrderingTest {
  private static final List<String> LOADS = List.of("getOpaque()", "getAcquire()", "getVolatile()");
  private static final List<String> STORES =
      List.of("setOpaque(1)", "setRelease(1)", "setVolatile(1)");
  private static final List<String> FENCES =
      Stream.concat(Stream.of(""), Stream.of(FenceKind.values()).map(kind -> kind.method() + "();"))
          .toList();

  /** Accesses to x and then y, and a thread that shows it if the two change places. */
  private record Shape(
      List<String> firsts, List<String> seconds, String observer, String outcome) {}

  private record Steps(String first, String fence, String second) {
    String litmus() {
      return "%sx.%s; %s %sy.%s"
          .formatted(
              first.startsWith("get") ? "r0=" : "",
              first,
              fence,
              second.startsWith("get") ? "r1=" : "",
              second);
    }

    String java() {
      return "x.%s; %s y.%s;"
          .formatted(first, fence.isEmpty() ? "" : "VarHandle." + fence, second)
          .replace("Volatile", "");
    }
  }

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void everyModeAndFenceAgreesWithTheModel(Barrier barrier) throws Exception {
    Shape shape = shapeOf(barrier);
    List<Steps> all =
        shape.firsts().stream()
            .flatMap(
                first ->
                    FENCES.stream()
                        .flatMap(
                            fence ->
                                shape.seconds().stream()
                                    .map(second -> new Steps(first, fence, second))))
            .toList();
    List<Boolean> ordered = areOrdered(all.stream().map(Steps::java).toList(), barrier);

    assertThat(ordered).contains(true, false);
    for (int i = 0; i < all.size(); i++) {
      assertThat(ordered.get(i))
          .as(all.get(i).java())
          .isEqualTo(isForbidden(all.get(i).litmus(), shape));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "an update before an acquiring read | x.getAndSet(1); r1=y.getAcquire();",
        "an update in between | x.setOpaque(1); z.getAndSet(1); r1=y.getAcquire();",
        "a volatile store in between | x.setOpaque(1); z.setVolatile(1); r1=y.getVolatile();"
      })
  void theLenienciesGrantMoreThanTheModel(String name, String steps) throws Exception {
    String java = steps.replace("r1=", "").replace("Volatile", "");

    assertThat(areOrdered(List.of(java), Barrier.STORE_LOAD)).as(name).containsExactly(true);
    assertThat(
            isForbidden(
                steps,
                new Shape(
                    List.of(), List.of(), "y.setVolatile(1); r2=x.getVolatile()", "r1=0 & r2=0")))
        .as(name)
        .isFalse();
  }

  @Test
  void aFenceCountsOnlyIfEveryFeasiblePathHasOne() throws IOException {
    String fence = "VarHandle.acquireFence();";
    List<String> middles =
        List.of(
            "if (n > 0) " + fence,
            "if (n > 0) " + fence + " else " + fence,
            "if (n > 0) " + fence + " if (n <= 0) " + fence,
            "for (int i = 0; i < n; i++) " + fence);

    assertThat(
            areOrdered(
                middles.stream()
                    .map(middle -> "x.getOpaque(); " + middle + " y.getOpaque();")
                    .toList(),
                Barrier.ACQUIRE_FOR_READ))
        .containsExactly(false, true, true, false);
  }

  private static Shape shapeOf(Barrier barrier) {
    List<String> load = LOADS.subList(0, 1);
    List<String> store = STORES.subList(0, 1);
    return switch (barrier) {
      case ACQUIRE_FOR_READ ->
          new Shape(LOADS, load, "y.setOpaque(1); x.setRelease(1)", "r0=1 & r1=0");
      case ACQUIRE_FOR_WRITE ->
          new Shape(LOADS, store, "y.setOpaque(2); x.setRelease(1)", "r0=1 & y=2");
      case RELEASE_OF_WRITE ->
          new Shape(store, STORES, "r2=y.getAcquire(); r3=x.getOpaque()", "r2=1 & r3=0");
      case RELEASE_OF_READ ->
          new Shape(LOADS, STORES, "r2=y.getAcquire(); x.setOpaque(1)", "r0=1 & r2=1");
      case STORE_LOAD ->
          new Shape(
              STORES, LOADS, "y.setVolatile(1); fullFence(); r2=x.getVolatile()", "r1=0 & r2=0");
    };
  }

  private static boolean isForbidden(String thread, Shape shape) throws Exception {
    return Model.SPEC.check(LitmusTest.parse(thread + " || " + shape.observer(), shape.outcome()))
        instanceof Verdict.Forbidden;
  }

  private List<Boolean> areOrdered(List<String> bodies, Barrier barrier) throws IOException {
    FileAnalysis file =
        Sources.ofClass(
            folder,
            "final AtomicInteger x = null, y = null, z = null;"
                + IntStream.range(0, bodies.size())
                    .mapToObj(i -> "public void m%d(int n) { %s }".formatted(i, bodies.get(i)))
                    .collect(Collectors.joining()));
    return IntStream.range(0, bodies.size())
        .mapToObj(
            i ->
                Ordering.gap(
                        Sources.sites(file, "m" + i, "x").get(0),
                        Sources.sites(file, "m" + i, "y").get(0),
                        barrier)
                    .isEmpty())
        .toList();
  }
}
