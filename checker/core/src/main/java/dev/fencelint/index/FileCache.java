package dev.fencelint.index;

import dev.fencelint.ir.Body;
import dev.fencelint.ir.Unit;
import dev.fencelint.link.Linker;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The facts of the files that were last asked about. It serves one thread. */
public final class FileCache {
  /**
   * Graphs with their callees inlined are large, and are rebuilt alike if they are needed again.
   * This many take about a twentieth of the heap.
   */
  private static final long MOST_NODES_KEPT = Runtime.getRuntime().maxMemory() / 10_000;

  private final Linker linker;
  private final boolean isLazy;
  private final Map<Unit, FileFacts> files = new LinkedHashMap<>(16, 0.75f, true);
  private final Set<FileFacts> usedSinceTrim = new HashSet<>();
  private final IdentityHashMap<Body, Outline> outlines = new IdentityHashMap<>();
  private long weight;

  /** A lazy cache builds only the graphs that can bear on a question. */
  public FileCache(Linker linker, boolean isLazy) {
    this.linker = linker;
    this.isLazy = isLazy;
  }

  public Linker linker() {
    return linker;
  }

  public FileFacts of(Unit unit) {
    FileFacts file = files.get(unit);
    if (file == null) {
      file = new FileFacts(this, unit);
      files.put(unit, file);
    }
    usedSinceTrim.add(file);
    return file;
  }

  /**
   * Drops the oldest files, but none that the last check needed: a large class that every file uses
   * would be built again for each. No site may be in use, since a file that is built again has
   * other nodes.
   */
  public void trim() {
    for (FileFacts file : usedSinceTrim) {
      weight += file.weighAgain();
    }
    Iterator<FileFacts> oldestFirst = files.values().iterator();
    while (weight > MOST_NODES_KEPT && files.size() > usedSinceTrim.size()) {
      weight -= oldestFirst.next().weight();
      oldestFirst.remove();
    }
    usedSinceTrim.clear();
  }

  boolean isLazy() {
    return isLazy;
  }

  Outline outline(Body body) {
    return outlines.computeIfAbsent(body, any -> new Outline(body, linker));
  }
}
