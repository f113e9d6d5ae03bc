package dev.fencelint.model;

/** One part of an outcome: a value that must hold once every thread has ended. */
public sealed interface Condition {
  /** The name of the register or variable. */
  String name();

  int value();

  /** The result of the instruction that assigns register {@code name}. */
  record Register(String name, int value) implements Condition {}

  /** The last value of variable {@code name} in coherence order. */
  record FinalValue(String name, int value) implements Condition {}
}
