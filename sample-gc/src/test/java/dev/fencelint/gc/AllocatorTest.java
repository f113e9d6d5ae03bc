package dev.fencelint.gc;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AllocatorTest {
  @Test
  void goesToTheSharedSpaceOnlyForWholeBuffers() {
    Space space = new Space(1, 200);
    Allocator allocator = new Allocator(space, 64);
    for (int object = 0; object < 36; object++) {
      int buffer = object / 12;
      assertThat(allocator.allocate(5)).isEqualTo(1 + 64 * buffer + 5 * (object % 12));
      assertThat(space.claimedWords()).isEqualTo(64 * (buffer + 1));
    }
    assertThat(allocator.allocate(5)).isEqualTo(Memory.NULL);
  }

  @Test
  void reusesWhatALoserGivesBack() {
    Allocator allocator = new Allocator(new Space(1, 64), 64);
    int copy = allocator.allocate(5);
    allocator.giveBack(copy);
    assertThat(allocator.allocate(3)).isEqualTo(copy);
  }
}
