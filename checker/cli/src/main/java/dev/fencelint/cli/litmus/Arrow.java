package dev.fencelint.cli.litmus;

import dev.fencelint.model.Edge;

/** An edge of an execution, with the relation that it belongs to. */
record Arrow(Kind kind, Edge edge) {
  /** Each has a dash pattern of its own, so that colour is never the only cue. */
  enum Kind {
    PO("po", "program order", "#57606a", "none"),
    RF("rf", "is read by", "#116329", "none"),
    SW("sw", "synchronises with", "#0550ae", "9 3"),
    CO("co", "is overwritten by", "#8250df", "2 3"),
    FR("fr", "read a value older than", "#bc4c00", "7 3 2 3");

    final String label;
    final String meaning;
    final String colour;
    final String dashes;

    Kind(String label, String meaning, String colour, String dashes) {
      this.label = label;
      this.meaning = meaning;
      this.colour = colour;
      this.dashes = dashes;
    }
  }

  /** How many columns to the right the arrow ends; negative for the left. */
  int span() {
    return edge.to().thread() - edge.from().thread();
  }
}
