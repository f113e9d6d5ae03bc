package dev.fencelint.model;

/** The conditions that a model puts on an execution, in the order of the manual. */
public enum Axiom {
  HAPPENS_BEFORE(
      "happens-before",
      "an event would happen before itself, or a read would see a later write of its thread"),
  COHERENCE("coherence", "two ordered accesses to one variable would take effect in reverse"),
  ATOMICITY("atomicity", "an update would not read the write just before its own"),
  VOLATILE_ORDER("volatile order", "its volatile accesses and full fences fit no single order"),
  CAUSALITY("causality", "a read would see a write that is ordered after that read"),
  CUMULATIVITY("cumulativity", "a chain of ordered accesses would not pass on an earlier write");

  private final String title;
  private final String breach;

  Axiom(String title, String breach) {
    this.title = title;
    this.breach = breach;
  }

  /** The axiom's name in the manual. */
  public String title() {
    return title;
  }

  /** What is wrong with an execution that breaks it, as a clause. */
  public String breach() {
    return breach;
  }
}
