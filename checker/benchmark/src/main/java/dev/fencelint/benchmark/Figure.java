package dev.fencelint.benchmark;

/** One line of the table. */
record Figure(String what, String measured, String target, Status status) {
  static final String HEADER = "| What | Measured | Target | Met |\n|---|---|---|---|";

  enum Status {
    NO_TARGET(""),
    MET("yes"),
    MISSED("**no**"),
    FAILED("**not measured**");

    final String label;

    Status(String label) {
      this.label = label;
    }
  }

  static Figure of(String what, String measured) {
    return new Figure(what, measured, "", Status.NO_TARGET);
  }

  Figure against(String goal, boolean met) {
    return new Figure(what, measured, goal, met ? Status.MET : Status.MISSED);
  }

  String line() {
    return "| " + String.join(" | ", what, measured, target, status.label) + " |";
  }
}
