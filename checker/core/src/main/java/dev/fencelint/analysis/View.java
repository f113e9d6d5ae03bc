package dev.fencelint.analysis;

import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeInfo;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Unit;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Result;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One file and the files that it refers to, from which all evidence about its variables comes. No
 * other file counts, so findings are the same in any compile order and in an incremental build.
 */
public final class View {
  private final Analysis analysis;
  private final FileFacts file;
  private final Map<Variable, List<Site>> sites = new HashMap<>();
  private final Map<Variable, List<Site>> writers = new HashMap<>();
  private final Map<Variable, List<Site>> readers = new HashMap<>();
  private final Map<MethodRef, Boolean> overridden = new HashMap<>();
  private final Sharing sharing = new Sharing(this);
  private final Races races = new Races(this);
  private final Follows follows = new Follows(this);
  private final Publications publications = new Publications(this);
  private final Guards guards = new Guards(this);
  private final Handovers handovers = new Handovers(this);
  private final Reloads reloads = new Reloads(this);
  private final Twins twins = new Twins(this);
  private final Handshakes handshakes = new Handshakes(this);
  private final Validations validations = new Validations(this);
  private final LateWrites lateWrites = new LateWrites(this);
  private final SentObjects sentObjects = new SentObjects(this);
  private final Retries retries = new Retries(this);
  private final Buffers buffers = new Buffers(this);
  private final Surplus surplus = new Surplus(this);
  private final Pairings pairings = new Pairings(this);
  private final Mismatches mismatches = new Mismatches(this);
  private final Contracts contracts = new Contracts(this);

  View(Analysis analysis, FileFacts file) {
    this.analysis = analysis;
    this.file = file;
  }

  public FileFacts file() {
    return file;
  }

  public Program program() {
    return analysis.program();
  }

  boolean wantsWeakEvidence() {
    return analysis.wantsWeakEvidence();
  }

  /** A quick test, which spares most variables a look at their sites. */
  boolean mayBeShared(Variable variable) {
    FieldRef field = variable.field().orElse(null);
    return !analysis.isTriaged()
        || field == null
        || analysis.triage().mayBeShared(field, file.unit());
  }

  public Handles handles() {
    return analysis.handles();
  }

  public Mutability mutability() {
    return analysis.mutability();
  }

  public Sharing sharing() {
    return sharing;
  }

  public Races races() {
    return races;
  }

  public Follows follows() {
    return follows;
  }

  public Publications publications() {
    return publications;
  }

  public Guards guards() {
    return guards;
  }

  public Handovers handovers() {
    return handovers;
  }

  public Reloads reloads() {
    return reloads;
  }

  public Twins twins() {
    return twins;
  }

  public Handshakes handshakes() {
    return handshakes;
  }

  public Validations validations() {
    return validations;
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

  public Contracts contracts() {
    return contracts;
  }

  Pairings pairings() {
    return pairings;
  }

  public Mismatches mismatches() {
    return mismatches;
  }

  public Surplus surplus() {
    return surplus;
  }

  /** Every access to a variable in this file, and in the file that declares it. */
  public List<Site> sites(Variable variable) {
    List<Site> known = sites.get(variable);
    if (known == null) {
      known = names(variable).flatMap(this::sitesByName).toList();
      sites.put(variable, known);
    }
    return known;
  }

  /**
   * An array that a constructor puts in two fields, as a producer's and a consumer's, has two
   * names.
   */
  private Stream<Variable> names(Variable variable) {
    if (!(variable instanceof Variable.Contents contents
        && contents.indexed()
        && contents.holder() instanceof Variable.Field holder)) {
      return Stream.of(variable);
    }
    Stream<Variable> others =
        sitesByName(holder)
            .filter(site -> site.method().isConstructing())
            .flatMap(View::sameArray)
            .map(Site::variable)
            .filter(
                other ->
                    home(other).equals(home(holder))
                        || home(other).equals(Optional.of(file.unit())))
            .map(other -> new Variable.Contents(other, true));
    return Stream.concat(Stream.of(variable), others).distinct();
  }

  private static Stream<Site> sameArray(Site site) {
    Value array = content(site);
    return array instanceof Result
        ? site.method()
            .sites()
            .filter(
                other -> other.access().target() instanceof FieldOf && content(other).equals(array))
        : Stream.empty();
  }

  private static Value content(Site site) {
    return site.access().writes() ? site.access().stored() : site.node().result();
  }

  private Stream<Site> sitesByName(Variable variable) {
    Set<FileFacts> files = new LinkedHashSet<>(List.of(file));
    home(variable)
        .filter(unit -> !unit.equals(file.unit()))
        .map(analysis::file)
        .ifPresent(files::add);
    return files.stream()
        .flatMap(facts -> facts.sites(variable).stream())
        .filter(site -> !isJudgedInCallers(site) && !isOverridden(site));
  }

  private Optional<Unit> home(Variable variable) {
    return variable.field().flatMap(field -> program().unit(field.owner()));
  }

  /** The writes to a variable that other threads may see happen. */
  public Stream<Site> writers(Variable variable) {
    return writers.computeIfAbsent(variable, v -> visible(v, Access::writes)).stream();
  }

  /** The writes to a variable, and the calls that add to it where it is a concurrent collection. */
  Stream<Site> changes(Variable variable) {
    return Stream.concat(writers(variable), file.sends(variable));
  }

  public Stream<Site> readers(Variable variable) {
    return readers.computeIfAbsent(variable, v -> visible(v, Access::reads)).stream();
  }

  /** Another file's accessor says nothing that its calls in this file do not say better. */
  private boolean isJudgedInCallers(Site site) {
    return !site.method().file().equals(file)
        && site.isBareAccessor()
        && file.inlines(site.method().method());
  }

  private List<Site> visible(Variable variable, Predicate<Access> wanted) {
    return sites(variable).stream()
        .filter(site -> wanted.test(site.access()) && !site.isPrivate())
        .toList();
  }

  /**
   * Whether an inherited access is reached through a method that the heirs in this file replace.
   */
  private boolean isOverridden(Site inherited) {
    if (inherited.method().file().equals(file)) {
      return false;
    }
    TypeRef owner = inherited.method().method().owner();
    for (Frame frame = inherited.node().frame(); frame != null; frame = frame.caller()) {
      if (frame.method().owner().equals(owner)
          && overridden.computeIfAbsent(frame.method(), this::isOverridden)) {
        return true;
      }
    }
    return false;
  }

  private boolean isOverridden(MethodRef method) {
    if (method.is(Trait.STATIC) || method.is(Trait.PRIVATE)) {
      return false;
    }
    List<TypeInfo> heirs =
        file.unit().types().stream()
            .filter(type -> program().isSubtype(type, method.owner()))
            .flatMap(type -> program().type(type).stream())
            .toList();
    return !heirs.isEmpty()
        && heirs.stream()
            .allMatch(heir -> heir.methods().stream().anyMatch(method::hasSignatureOf));
  }
}
