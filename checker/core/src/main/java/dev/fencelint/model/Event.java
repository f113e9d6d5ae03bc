package dev.fencelint.model;

import java.util.Optional;
import java.util.OptionalInt;

/**
 * What one instruction did in an execution.
 *
 * @param read present for a load, a CAS and any other update
 * @param written present for a store, and for an update unless it is a CAS that failed
 */
public record Event(
    Position position, Instruction instruction, Optional<Read> read, OptionalInt written) {

  /** A value read, and the write that it came from: empty for the initial 0. */
  public record Read(int value, Optional<Position> source) {}

  /** Whether this is a CAS that wrote nothing. */
  public boolean failed() {
    return instruction instanceof Instruction.Cas && written.isEmpty();
  }

  /** Whether this is a weak CAS that failed although it read the value that it expected. */
  public boolean failedSpuriously() {
    return failed()
        && instruction instanceof Instruction.Cas cas
        && read.orElseThrow().value() == cas.expected();
  }
}
