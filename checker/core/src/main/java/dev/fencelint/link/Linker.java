package dev.fencelint.link;

import dev.fencelint.flow.Cuts;
import dev.fencelint.ir.Body;
import dev.fencelint.ir.Program;

/** Builds the graph of a method, and holds what that takes. It serves one thread. */
public final class Linker {
  private final Program program;
  private final Callees callees;
  private final Reach reach;
  private final FieldValues fieldValues;
  private final Handles handles;
  private final Summaries summaries;
  private final Mutability mutability;
  private final Cuts cuts = new Cuts();

  public Linker(Program program) {
    this.program = program;
    callees = new Callees(program);
    reach = new Reach(program, callees);
    fieldValues = new FieldValues(program);
    handles = new Handles(this);
    summaries = new Summaries(program, callees);
    mutability = new Mutability(program);
  }

  public Inliner.Expansion expand(Body body) {
    return Inliner.expand(body, this, handles::access);
  }

  public Program program() {
    return program;
  }

  public Callees callees() {
    return callees;
  }

  public Reach reach() {
    return reach;
  }

  public FieldValues fieldValues() {
    return fieldValues;
  }

  public Handles handles() {
    return handles;
  }

  public Summaries summaries() {
    return summaries;
  }

  public Mutability mutability() {
    return mutability;
  }

  public Cuts cuts() {
    return cuts;
  }
}
