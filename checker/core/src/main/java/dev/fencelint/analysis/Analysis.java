package dev.fencelint.analysis;

import dev.fencelint.ir.Body;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Unit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The facts about a program that outlast one file's check. */
public final class Analysis {
  /**
   * Graphs with their callees inlined are large, and are rebuilt alike if they are needed again.
   */
  private static final int MOST_FILES_KEPT = 48;

  private final Program program;
  private final boolean wantsWeakEvidence;
  private final Callees callees;
  private final Handles handles;
  private final Mutability mutability;
  private final Triage triage;
  private final Map<Unit, FileFacts> files = new LinkedHashMap<>(16, 0.75f, true);

  public Analysis(Program program, boolean wantsWeakEvidence) {
    this.program = program;
    this.wantsWeakEvidence = wantsWeakEvidence;
    this.callees = new Callees(program);
    this.handles = new Handles(program, callees);
    this.mutability = new Mutability(program);
    this.triage = new Triage(program, callees);
  }

  /** Whether the default rules are sure to find nothing in a file, so that it needs no view. */
  public boolean isQuiet(Unit unit) {
    return triage.isQuiet(unit);
  }

  /** What can be known while checking one file. */
  public View view(Unit unit) {
    while (files.size() > MOST_FILES_KEPT) {
      files.remove(files.keySet().iterator().next());
    }
    return new View(this, file(unit));
  }

  Program program() {
    return program;
  }

  boolean wantsWeakEvidence() {
    return wantsWeakEvidence;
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
