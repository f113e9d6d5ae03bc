package dev.fencelint.model;

import dev.fencelint.model.Instruction.Cas;
import dev.fencelint.model.Instruction.Fence;
import dev.fencelint.model.Instruction.Load;
import dev.fencelint.model.Instruction.Store;
import dev.fencelint.model.Instruction.Update;

/** The relations that follow from the program alone, once it is known which CASes succeed. */
final class Skeleton {
  final Program program;
  final long writes;
  final long updates;
  final long volatiles;
  final long fullFences;

  /** From where an {@code sw} edge starts to the write that carries it. */
  final Relation releaseSide;

  /** From the read that carries an {@code sw} edge to where it ends. */
  final Relation acquireSide;

  /**
   * The {@code po?} that extends an {@code sw} edge at either end. Only writes lead into a
   * storeStoreFence, and a loadLoadFence leads only to reads.
   */
  final Relation reach;

  final Relation kept;

  /** {@code po} without the loose pairs. */
  final Relation firm;

  final Relation released;

  Skeleton(Program program, long writes) {
    this.program = program;
    this.writes = writes;
    Relation po = program.po;
    long reads = program.where(i -> i instanceof Instruction.Access && !(i instanceof Store));
    long accesses = reads | writes;
    updates = reads & writes;

    long acquiringReads = reads & program.where(i -> readOrder(i).acquires());
    long releasingWrites = writes & program.where(i -> writeOrder(i).releases());
    fullFences = fences(Fence.FULL);
    long acquireFences = fences(Fence.ACQUIRE) | fullFences;
    long releaseFences = fences(Fence.RELEASE) | fullFences;
    long loadLoadFences = fences(Fence.LOAD_LOAD);
    long storeStoreFences = fences(Fence.STORE_STORE);
    volatiles =
        fullFences
            | program.where(
                i -> readOrder(i) == AccessOrder.VOLATILE || writeOrder(i) == AccessOrder.VOLATILE);

    Relation same = Relation.identity(program.size);
    releaseSide =
        same.from(releasingWrites).or(po.from(releaseFences | storeStoreFences).to(writes));
    acquireSide = same.from(acquiringReads).or(po.from(reads).to(acquireFences | loadLoadFences));
    reach =
        po.minus(po.from(~writes).to(storeStoreFences))
            .minus(po.from(loadLoadFences).to(~reads))
            .optional();

    released =
        po.to(releasingWrites).or(across(releaseFences | storeStoreFences)).from(writes).to(writes);
    kept =
        po.from(acquiringReads)
            .or(po.to(releasingWrites))
            .or(across(releaseFences).to(writes))
            .or(across(acquireFences).from(reads))
            .or(across(fullFences))
            .or(across(loadLoadFences).from(reads).to(reads))
            .or(across(storeStoreFences).from(writes).to(writes))
            .from(accesses)
            .to(accesses);

    long pureReads = reads & ~writes;
    long plainReads = program.where(i -> i instanceof Load l && l.order() == AccessOrder.PLAIN);
    long plainWrites = program.where(i -> i instanceof Store s && s.order() == AccessOrder.PLAIN);
    Relation loose =
        po.from(plainReads)
            .to(pureReads | plainWrites)
            .or(po.from(pureReads).to(plainReads))
            .minus(kept);
    firm = po.minus(loose);
  }

  private long fences(Fence kind) {
    return program.where(kind::equals);
  }

  private Relation across(long fences) {
    return program.po.to(fences).then(program.po);
  }

  private static AccessOrder readOrder(Instruction instruction) {
    if (instruction instanceof Load load) {
      return load.order();
    }
    return updateOrder(instruction).read();
  }

  private static AccessOrder writeOrder(Instruction instruction) {
    if (instruction instanceof Store store) {
      return store.order();
    }
    return updateOrder(instruction).write();
  }

  private static UpdateOrder updateOrder(Instruction instruction) {
    if (instruction instanceof Cas cas) {
      return cas.order();
    }
    return instruction instanceof Update update ? update.order() : UpdateOrder.PLAIN;
  }
}
