package dev.fencelint.analysis;

import dev.fencelint.contracts.Contracts;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Variable;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.index.FileFacts;
import dev.fencelint.ir.Program;
import dev.fencelint.link.Linker;
import dev.fencelint.protocols.AccessorPairs;
import dev.fencelint.protocols.Buffers;
import dev.fencelint.protocols.DependentReads;
import dev.fencelint.protocols.Follows;
import dev.fencelint.protocols.Handovers;
import dev.fencelint.protocols.Handshakes;
import dev.fencelint.protocols.LateWrites;
import dev.fencelint.protocols.LockedPublications;
import dev.fencelint.protocols.MismatchedIndexes;
import dev.fencelint.protocols.OptimisticWrites;
import dev.fencelint.protocols.Pairings;
import dev.fencelint.protocols.Passages;
import dev.fencelint.protocols.Publications;
import dev.fencelint.protocols.RedundantOrdering;
import dev.fencelint.protocols.Reloads;
import dev.fencelint.protocols.Resetters;
import dev.fencelint.protocols.Retries;
import dev.fencelint.protocols.Sections;
import dev.fencelint.protocols.SentObjects;
import dev.fencelint.protocols.Validations;
import dev.fencelint.threads.Callers;
import dev.fencelint.threads.Confinement;
import dev.fencelint.threads.Guards;
import dev.fencelint.threads.Owners;
import dev.fencelint.threads.Races;
import dev.fencelint.threads.Roots;
import dev.fencelint.threads.Sharing;
import dev.fencelint.threads.Threads;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The services that answer questions while one file is checked. Each uses only those made before
 * it.
 */
public final class FileAnalysis {
  private final Supplier<List<MethodFacts>> suspects;
  private final AccessIndex index;
  private final Guards guards;
  private final Owners owners;
  private final Callers callers;
  private final Threads threads;
  private final Sharing sharing;
  private final AccessorPairs accessorPairs;
  private final Publications publications;
  private final Follows follows;
  private final DependentReads dependentReads;
  private final Handovers handovers;
  private final Sections sections;
  private final LockedPublications lockedPublications;
  private final Handshakes handshakes;
  private final Reloads reloads;
  private final Resetters resetters;
  private final Validations validations;
  private final MismatchedIndexes mismatchedIndexes;
  private final OptimisticWrites optimisticWrites;
  private final LateWrites lateWrites;
  private final SentObjects sentObjects;
  private final Retries retries;
  private final Buffers buffers;
  private final RedundantOrdering redundantOrdering;
  private final Contracts contracts;

  FileAnalysis(
      AccessIndex index,
      Roots roots,
      Supplier<List<MethodFacts>> suspects,
      Predicate<Variable> mayBeShared,
      boolean wantsWeakEvidence) {
    this.index = index;
    this.suspects = suspects;
    guards = new Guards(index);
    owners = new Owners(index);
    callers = new Callers(index.linker().program());
    Confinement confinement = new Confinement(roots);
    threads = new Threads(index, roots, owners, confinement);
    sharing =
        new Sharing(
            index,
            guards,
            new Races(index, threads, roots, confinement, guards, callers),
            confinement,
            mayBeShared,
            wantsWeakEvidence);
    accessorPairs = new AccessorPairs(index);
    publications = new Publications(index, guards, accessorPairs);
    follows = new Follows(index, threads, publications);
    dependentReads = new DependentReads(index, follows);
    Pairings pairings = new Pairings(index, threads, callers, guards, publications);
    Passages passages = new Passages(index, guards);
    handovers = new Handovers(index, threads, sharing, publications, follows, pairings);
    sections = new Sections(index, threads, sharing, passages);
    lockedPublications = new LockedPublications(index, sharing, guards, publications, handovers);
    handshakes = new Handshakes(index, guards, passages);
    reloads = new Reloads(index, guards);
    resetters = new Resetters(index, threads, guards, callers);
    validations = new Validations(index, confinement, publications);
    mismatchedIndexes = new MismatchedIndexes(index, validations);
    optimisticWrites = new OptimisticWrites(index, threads);
    lateWrites = new LateWrites(index, threads, sharing, guards, follows);
    sentObjects = new SentObjects(index, roots, guards);
    retries = new Retries(index);
    buffers = new Buffers(index, guards);
    redundantOrdering =
        new RedundantOrdering(index, threads, guards, publications, follows, pairings);
    contracts = new Contracts(index, threads, publications, follows);
  }

  /** The entry points that the rules must look at. */
  public List<MethodFacts> suspects() {
    return suspects.get();
  }

  public FileFacts file() {
    return index.file();
  }

  public Program program() {
    return linker().program();
  }

  public Linker linker() {
    return index.linker();
  }

  public AccessIndex index() {
    return index;
  }

  public Guards guards() {
    return guards;
  }

  public Owners owners() {
    return owners;
  }

  public Callers callers() {
    return callers;
  }

  public Threads threads() {
    return threads;
  }

  public Sharing sharing() {
    return sharing;
  }

  public AccessorPairs accessorPairs() {
    return accessorPairs;
  }

  public Publications publications() {
    return publications;
  }

  public Follows follows() {
    return follows;
  }

  public DependentReads dependentReads() {
    return dependentReads;
  }

  public Handovers handovers() {
    return handovers;
  }

  public Sections sections() {
    return sections;
  }

  public LockedPublications lockedPublications() {
    return lockedPublications;
  }

  public Handshakes handshakes() {
    return handshakes;
  }

  public Reloads reloads() {
    return reloads;
  }

  public Resetters resetters() {
    return resetters;
  }

  public Validations validations() {
    return validations;
  }

  public MismatchedIndexes mismatchedIndexes() {
    return mismatchedIndexes;
  }

  public LateWrites lateWrites() {
    return lateWrites;
  }

  public SentObjects sentObjects() {
    return sentObjects;
  }

  public Retries retries() {
    return retries;
  }

  public Buffers buffers() {
    return buffers;
  }

  public RedundantOrdering redundantOrdering() {
    return redundantOrdering;
  }

  public Contracts contracts() {
    return contracts;
  }

  public OptimisticWrites optimisticWrites() {
    return optimisticWrites;
  }
}
