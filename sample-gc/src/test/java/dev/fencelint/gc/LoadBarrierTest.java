package dev.fencelint.gc;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LoadBarrierTest {
  @Test
  void relocatesOnceAndHealsEachSlotThatItLoads() {
    int original = 8;
    Memory memory = new Memory(64);
    memory.format(original, Header.of(0, 1));
    memory.write(original + 1, 42);
    memory.write(Root.slotOf(0), original);
    memory.write(Root.slotOf(1), original);
    ForwardingTable forwarding = new ForwardingTable(LiveSet.mark(memory, 2));
    Space survivors = new Space(32, 32);
    LoadBarrier first = new LoadBarrier(memory, forwarding, new Allocator(survivors, 16));
    LoadBarrier second = new LoadBarrier(memory, forwarding, new Allocator(survivors, 16));

    int copy = first.load(Root.slotOf(0));
    assertThat(copy).isEqualTo(32);
    assertThat(memory.read(copy + 1)).isEqualTo(42);
    assertThat(memory.read(Root.slotOf(0))).isEqualTo(copy);
    assertThat(memory.read(Root.slotOf(1))).isEqualTo(original);

    assertThat(second.load(Root.slotOf(1))).isEqualTo(copy);
    assertThat(memory.read(Root.slotOf(1))).isEqualTo(copy);
    assertThat(first.relocatedObjects()).isOne();
    assertThat(second.relocatedObjects()).isZero();
    assertThat(forwarding.insert(original, 48)).as("a late insert loses").isEqualTo(copy);
  }
}
