package dev.fencelint.analysis;

import dev.fencelint.index.AccessIndex;
import dev.fencelint.index.FileCache;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Unit;
import dev.fencelint.link.Linker;
import dev.fencelint.threads.Roots;

/** The facts about a program that outlast one file's check. It serves one thread. */
public final class Analysis {
  private final Thoroughness thoroughness;
  private final FileCache files;
  private final Roots roots;
  private final Gate gate;

  public Analysis(Program program, Thoroughness thoroughness) {
    Linker linker = new Linker(program);
    this.thoroughness = thoroughness;
    this.files = new FileCache(linker, thoroughness == Thoroughness.GATED);
    this.roots = new Roots(linker);
    this.gate = new Gate(files, roots);
  }

  /** What can be known while checking one file. It ends the use of the last one. */
  public FileAnalysis of(Unit unit) {
    files.trim();
    AccessIndex index = new AccessIndex(files, unit);
    return thoroughness == Thoroughness.GATED
        ? new FileAnalysis(
            index,
            roots,
            () -> gate.suspects(index.file()),
            variable -> gate.mayBeShared(variable, unit),
            false)
        : new FileAnalysis(
            index,
            roots,
            index.file()::methods,
            variable -> true,
            thoroughness == Thoroughness.PEDANTIC);
  }
}
