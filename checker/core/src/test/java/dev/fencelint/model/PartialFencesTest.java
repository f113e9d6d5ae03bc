package dev.fencelint.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** herd7 has no verdicts for these two fences, so each case is reasoned from their Javadoc. */
class PartialFencesTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = ':',
      textBlock =
          """
          message passing : d.set(1); storeStoreFence(); x.set(1) || r0=x.get(); loadLoadFence(); r1=d.get() : r0=1 & r1=0
          with an acquiring load : d.set(1); storeStoreFence(); x.setOpaque(1) || r0=x.getAcquire(); r1=d.get() : r0=1 & r1=0
          with a releasing store : d.set(1); x.setRelease(1) || r0=x.getOpaque(); loadLoadFence(); r1=d.get() : r0=1 & r1=0
          published by a CAS : d.set(1); storeStoreFence(); r0=x.weakCompareAndSetPlain(0,1) || r1=x.getAcquire(); r2=d.get() : r0=1 & r1=1 & r2=0
          witness of a failed CAS : d.set(1); x.setRelease(1) || r0=x.compareAndExchangeRelease(0,2); loadLoadFence(); r1=d.get() : r0=1 & r1=0
          through an update : d.set(1); storeStoreFence(); x.set(1) || x.getAndAddAcquire(1) || r0=x.get(); loadLoadFence(); r1=d.get() : r0=2 & r1=0
          torn seqlock read : s.setOpaque(1); storeStoreFence(); d.set(1); s.setRelease(2) || r0=s.getAcquire(); r1=d.get(); loadLoadFence(); r2=s.getOpaque() : r0=0 & r1=1 & r2=0
          stale seqlock read : s.set(1); storeStoreFence(); d.set(1); storeStoreFence(); s.set(2) || r0=s.get(); loadLoadFence(); r1=d.get(); loadLoadFence(); r2=s.get() : r0=2 & r1=0 & r2=2
          two plain reads of one variable : x.set(1) || r0=x.get(); loadLoadFence(); r1=x.get() : r0=1 & r1=0
          overwriting after an acquire : x.set(2); storeStoreFence(); y.set(1) || r0=y.getAcquire(); x.set(1) : r0=1 & x=2
          volatile order through both : x.setVolatile(1); storeStoreFence(); y.set(1) || r0=y.get(); loadLoadFence(); r1=z.getVolatile() || z.setVolatile(1); r2=x.getVolatile() : r0=1 & r1=0 & r2=0
          """)
  void bothModelsForbid(String name, String threads, String outcome) throws Exception {
    for (Model model : Model.values()) {
      assertThat(model.check(LitmusTest.parse(threads, outcome)))
          .as("%s under %s", name, model)
          .isInstanceOf(Verdict.Forbidden.class);
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = ':',
      textBlock =
          """
          only the writer fences : d.set(1); storeStoreFence(); x.set(1) || r0=x.getOpaque(); r1=d.getOpaque() : r0=1 & r1=0
          only the reader fences : d.setOpaque(1); x.setOpaque(1) || r0=x.get(); loadLoadFence(); r1=d.get() : r0=1 & r1=0
          the fences are swapped : d.set(1); loadLoadFence(); x.set(1) || r0=x.get(); storeStoreFence(); r1=d.get() : r0=1 & r1=0
          the fence follows the flag : d.set(1); x.set(1); storeStoreFence() || r0=x.getAcquire(); r1=d.get() : r0=1 & r1=0
          seqlock writer without a fence : s.setOpaque(1); d.set(1); s.setRelease(2) || r0=s.getAcquire(); r1=d.get(); loadLoadFence(); r2=s.getOpaque() : r0=0 & r1=1 & r2=0
          seqlock reader without a fence : s.setOpaque(1); storeStoreFence(); d.set(1); s.setRelease(2) || r0=s.getAcquire(); r1=d.get(); r2=s.getVolatile() : r0=0 & r1=1 & r2=0
          store buffering : x.set(1); storeStoreFence(); loadLoadFence(); r0=y.get() || y.set(1); fullFence(); r1=x.get() : r0=0 & r1=0
          a load before a store : r0=x.get(); loadLoadFence(); storeStoreFence(); y.set(1) || r1=y.getAcquire(); x.setRelease(1) : r0=1 & r1=1
          other accesses lend no order : r0=x.get(); loadLoadFence(); a.get(); b.set(1); storeStoreFence(); y.set(1) || r1=y.getAcquire(); x.setRelease(1) : r0=1 & r1=1
          nor between full fences : r1=y.get(); fullFence(); x.set(1) || r0=x.get(); loadLoadFence(); a.get(); b.set(1); storeStoreFence(); y.set(1) : r0=1 & r1=1
          a failed CAS is no store : r0=x.compareAndExchangeRelease(2,3); storeStoreFence(); y.set(1) || r1=y.getAcquire(); x.set(1) : r0=1 & r1=1
          """)
  void bothModelsAllow(String name, String threads, String outcome) throws Exception {
    for (Model model : Model.values()) {
      assertThat(model.check(LitmusTest.parse(threads, outcome)))
          .as("%s under %s", name, model)
          .isInstanceOf(Verdict.Allowed.class);
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = ':',
      textBlock =
          """
          a read before an unlock : r0=d.get(); storeStoreFence(); x.set(1) || r1=x.getAcquire(); d.set(1) : r0=1 & r1=1
          a write after a lock : d.set(1); x.setRelease(1) || r0=x.get(); loadLoadFence(); d.set(2) : r0=1 & d=1
          passing on what was read : d.set(1) || r0=d.getOpaque(); storeStoreFence(); x.set(1) || r1=x.getAcquire(); r2=d.getOpaque() : r0=1 & r1=1 & r2=0
          """)
  void onlyTheWholeFenceForbids(String name, String threads, String outcome) throws Exception {
    String whole =
        threads.replace("storeStoreFence", "releaseFence").replace("loadLoadFence", "acquireFence");
    for (Model model : Model.values()) {
      assertThat(model.check(LitmusTest.parse(threads, outcome)))
          .as("%s under %s", name, model)
          .isInstanceOf(Verdict.Allowed.class);
      assertThat(model.check(LitmusTest.parse(whole, outcome)))
          .as("%s under %s", name, model)
          .isInstanceOf(Verdict.Forbidden.class);
    }
  }
}
