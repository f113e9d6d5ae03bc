package dev.fencelint.analysis;

import dev.fencelint.ir.Body;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Unit;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The facts about a program that outlast one file's check. */
public final class Analysis {
  /**
   * Graphs with their callees inlined are large, and are rebuilt alike if they are needed again.
   */
  private static final int MOST_NODES_KEPT = 80_000;

  private static final int MOST_FILES_KEPT = 200;

  private final Program program;
  private final Thoroughness thoroughness;
  private final Callees callees;
  private final Handles handles;
  private final Mutability mutability;
  private final Triage triage;
  private final Map<Unit, FileFacts> files = new LinkedHashMap<>(16, 0.75f, true);

  public Analysis(Program program, Thoroughness thoroughness) {
    this.program = program;
    this.thoroughness = thoroughness;
    this.callees = new Callees(program);
    this.handles = new Handles(program, callees);
    this.mutability = new Mutability(program);
    this.triage = new Triage(this);
  }

  /** What can be known while checking one file. */
  public View view(Unit unit) {
    int weight = 0;
    for (FileFacts file : files.values()) {
      weight += file.weight();
    }
    Iterator<FileFacts> oldestFirst = files.values().iterator();
    while (weight > MOST_NODES_KEPT || files.size() > MOST_FILES_KEPT) {
      weight -= oldestFirst.next().weight();
      oldestFirst.remove();
    }
    return new View(this, file(unit));
  }

  Program program() {
    return program;
  }

  boolean wantsWeakEvidence() {
    return thoroughness == Thoroughness.PEDANTIC;
  }

  boolean isTriaged() {
    return thoroughness == Thoroughness.TRIAGED;
  }

  Triage triage() {
    return triage;
  }

  Callees callees() {
    return callees;
  }

  Handles handles() {
    return handles;
  }

  Mutability mutability() {
    return mutability;
  }

  FileFacts file(Unit unit) {
    FileFacts file = files.get(unit);
    if (file == null) {
      file = new FileFacts(this, unit);
      files.put(unit, file);
    }
    return file;
  }

  List<Node> expand(Body body) {
    return Inliner.expand(body, callees, handles::access);
  }
}
