package fixes;

import java.lang.invoke.VarHandle;

/** A needless fence goes, with its line if it has the line to itself. */
final class Excess {
  int before;
  int after;

  void alone() {
    before = 1;
    VarHandle.releaseFence();
    VarHandle.fullFence();
    after = 1;
  }

  void twins() {
    before = 1;
    VarHandle.fullFence();
    VarHandle.fullFence();
    after = 1;
  }

  void sharingALine() {
    before = 1; VarHandle.storeStoreFence(); VarHandle.releaseFence(); after = 1;
  }

  private void fence(boolean full) {
    if (full) {
      VarHandle.fullFence();
    }
    VarHandle.releaseFence();
  }

  void neededByTheOtherCaller() {
    fence(true);
    after = 1;
  }

  void otherCaller() {
    before = 1;
    fence(false);
    after = 1;
  }
}
