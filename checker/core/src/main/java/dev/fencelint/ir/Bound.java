package dev.fencelint.ir;

/** A limit at which the analysis of a method may have missed a finding. */
public enum Bound {
  PATH_STATES("its paths differ in more ways than a search keeps apart"),
  GRAPH_SIZE("it is too large for all its calls to be followed"),
  UNSEEN_CALL("a method whose body is not in view may order an access that is otherwise at fault");

  private final String reason;

  Bound(String reason) {
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }
}
