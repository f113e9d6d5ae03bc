package dev.fencelint.model;

import dev.fencelint.model.Instruction.Cas;
import dev.fencelint.model.Instruction.Fence;
import dev.fencelint.model.Instruction.Load;
import dev.fencelint.model.Instruction.Store;
import dev.fencelint.model.Instruction.Update;

/** The relations that follow from the program alone, once it is known which CASes succeed. */
final class Skeleton {
  final Program program;
  final EventSet writes;
  final EventSet updates;
  final EventSet volatiles;
  final EventSet fullFences;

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

  Skeleton(Program program, EventSet writes) {
    this.program = program;
    this.writes = writes;
    Relation po = program.po;
    EventSet reads = program.where(i -> i instanceof Instruction.Access && !(i instanceof Store));
    EventSet accesses = reads.or(writes);
    updates = reads.and(writes);

    EventSet acquiringReads = reads.and(program.where(i -> readOrder(i).acquires()));
    EventSet releasingWrites = writes.and(program.where(i -> writeOrder(i).releases()));
    fullFences = fences(Fence.FULL);
    EventSet acquireFences = fences(Fence.ACQUIRE).or(fullFences);
    EventSet releaseFences = fences(Fence.RELEASE).or(fullFences);
    EventSet loadLoadFences = fences(Fence.LOAD_LOAD);
    EventSet storeStoreFences = fences(Fence.STORE_STORE);
    volatiles =
        fullFences.or(
            program.where(
                i ->
                    readOrder(i) == AccessOrder.VOLATILE || writeOrder(i) == AccessOrder.VOLATILE));

    Relation same = Relation.identity(program.size);
    releaseSide =
        same.from(releasingWrites).or(po.from(releaseFences.or(storeStoreFences)).to(writes));
    acquireSide = same.from(acquiringReads).or(po.from(reads).to(acquireFences.or(loadLoadFences)));
    reach =
        po.minus(po.from(writes.complement()).to(storeStoreFences))
            .minus(po.from(loadLoadFences).to(reads.complement()))
            .optional();

    released =
        po.to(releasingWrites)
            .or(across(releaseFences.or(storeStoreFences)))
            .from(writes)
            .to(writes);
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

    EventSet pureReads = reads.and(writes.complement());
    EventSet plainReads = program.where(i -> i instanceof Load l && l.order() == AccessOrder.PLAIN);
    EventSet plainWrites =
        program.where(i -> i instanceof Store s && s.order() == AccessOrder.PLAIN);
    Relation loose =
        po.from(plainReads)
            .to(pureReads.or(plainWrites))
            .or(po.from(pureReads).to(plainReads))
            .minus(kept);
    firm = po.minus(loose);
  }

  private EventSet fences(Fence kind) {
    return program.where(kind::equals);
  }

  private Relation across(EventSet fences) {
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
